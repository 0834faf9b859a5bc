with lines as (
    select
        axis.model_id,
        axis.position,
        models.lineage
    from {{ ref('model_axis') }} as axis
    left join {{ ref('models') }} as models on axis.model_id = models.model_id
),

lineages as (
    select distinct lineage from lines
    where lineage is not null
),

confounders as (
    select distinct confounder from {{ ref('model_confounders') }}
)

select
    'lineage' as kind,
    lineages.lineage as source,
    list((lines.lineage = lineages.lineage)::float order by lines.position) as measurements
from lineages
cross join lines
group by lineages.lineage
union all
select
    'confounder' as kind,
    confounders.confounder as source,
    list(measured.value::float order by lines.position) as measurements
from confounders
cross join lines
left join {{ ref('model_confounders') }} as measured
    on confounders.confounder = measured.confounder and lines.model_id = measured.model_id
group by confounders.confounder
order by kind, source
