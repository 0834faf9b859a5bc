select
    gene_id,
    rank,
    kind,
    effect_size,
    correlation,
    fdr,
    case
        when kind in ('expression', 'copy_number') then if(effect_size < 0, 'high', 'low')
        else if(effect_size < 0, 'present', 'absent')
    end as state
from {{ ref('biomarker_tests') }}
-- That one lineage needs a gene less does not say which lines need it.
where is_supported and (family != 'lineage' or effect_size < 0)
