{{ config(meta={'rows_from': ['driver_pairs']}) }}

select
    pairs.subtype,
    pairs.gene_id,
    one.symbol,
    pairs.other_gene_id,
    other.symbol as other_symbol,
    pairs.n_donors,
    pairs.n_altered,
    pairs.n_other_altered,
    pairs.n_both,
    pairs.expected_both,
    pairs.odds_ratio,
    pairs.p_value,
    pairs.fdr,
    pairs.direction,
    pairs.reason
from {{ ref('driver_pairs') }} as pairs
inner join {{ ref('altered_drivers') }} as one
    on pairs.subtype = one.subtype and pairs.gene_id = one.gene_id
inner join {{ ref('altered_drivers') }} as other
    on pairs.subtype = other.subtype and pairs.other_gene_id = other.gene_id
order by pairs.subtype, pairs.p_value, one.symbol, other.symbol
