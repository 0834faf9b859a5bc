{{ config(meta={'rows_from': ['driver_hazards']}) }}

select
    tests.subtype,
    tests.endpoint,
    tests.gene_id,
    drivers.symbol,
    tests.n_donors,
    tests.n_group as n_altered,
    tests.n_events,
    tests.n_group_events as n_altered_events,
    tests.hazard_ratio,
    tests.hazard_ratio_low,
    tests.hazard_ratio_high,
    tests.is_age_adjusted,
    tests.p_value,
    tests.logrank_p_value,
    tests.fdr,
    tests.reason
from {{ ref('driver_hazards') }} as tests
inner join {{ ref('altered_drivers') }} as drivers
    on tests.subtype = drivers.subtype and tests.gene_id = drivers.gene_id
order by tests.subtype, tests.endpoint, tests.p_value, drivers.symbol
