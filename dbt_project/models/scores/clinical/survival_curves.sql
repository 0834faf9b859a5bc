{{ config(meta={'rows_from': ['group_curves']}) }}

select
    curves.subtype,
    curves.endpoint,
    curves.gene_id,
    drivers.symbol,
    curves.is_altered,
    curves.n_donors,
    curves.months,
    curves.survival,
    curves.n_at_risk
from {{ ref('group_curves') }} as curves
left join {{ ref('altered_drivers') }} as drivers
    on curves.subtype = drivers.subtype and curves.gene_id = drivers.gene_id
order by curves.subtype, curves.endpoint, drivers.symbol, curves.is_altered, curves.months
