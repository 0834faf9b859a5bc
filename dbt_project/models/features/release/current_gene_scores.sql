select null::varchar as gene_id, null::varchar as symbol, null::varchar as score, null::double as value where false
