with lines as (
    select
        axis.model_id,
        axis.position,
        models.lineage,
        models.disease
    from {{ ref('model_axis') }} as axis
    left join {{ ref('models') }} as models on axis.model_id = models.model_id
),

lineages as (
    select distinct lineage from lines
    where lineage is not null
),

-- A disease that has just the lines of one lineage would repeat that lineage's tests.
diseases as (
    select disease from lines
    where disease is not null
    group by disease
    having list(model_id order by model_id) not in (
        select list(others.model_id order by others.model_id) from lines as others
        where others.lineage is not null
        group by others.lineage
    )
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
    'disease' as kind,
    diseases.disease as source,
    list((lines.disease = diseases.disease)::float order by lines.position) as measurements
from diseases
cross join lines
group by diseases.disease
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
