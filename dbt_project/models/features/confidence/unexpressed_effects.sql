-- A true dependency lies in lines that express the gene, and an off-target one lies anywhere. So
-- an unexpressed line that has half of the average line's depletion is a sign of the second.
{% set min_relative_depletion = 0.5 %}
-- Among hundreds of lines that need an essential gene, a few have a poor RNA sample.
{% set min_share = 0.1 %}
-- This much depletion is spread evenly over the lines first. It decides where no line is dependent.
{% set even_depletion = 0.25 %}

with cutoffs as (
    select list(controls.dependency_cutoff::float order by axis.position) as cutoffs
    from {{ ref('model_axis') }} as axis
    left join {{ ref('line_controls') }} as controls on axis.model_id = controls.model_id
),

cells as (
    select
        profiles.gene_id,
        unnest(omics.measurements) < settings.unexpressed_below as is_unexpressed,
        unnest(cutoffs.cutoffs) - unnest(profiles.effects) as depletion
    from {{ ref('effect_profiles') }} as profiles
    inner join {{ ref('omics_profiles') }} as omics on profiles.gene_id = omics.gene_id
    cross join cutoffs
    cross join {{ source('settings', 'unexpressed_lines') }} as settings
    where
        profiles.dataset = 'primary'
        and omics.kind = 'expression'
        and not exists (
            select 1 from {{ ref('matrix_scales') }} as scales
            where scales.dataset = 'expression' and not scales.is_on_scale
        )
),

totals as (
    select
        gene_id,
        avg(is_unexpressed::integer) as share_of_lines,
        count(*) filter (is_unexpressed and depletion > 0) as n_unexpressed_dependent,
        sum(greatest(depletion, 0)) as all_depletion,
        sum(greatest(depletion, 0) * is_unexpressed::integer) as unexpressed_depletion
    from cells
    where is_unexpressed is not null and depletion is not null
    group by gene_id
)

select
    totals.gene_id,
    totals.n_unexpressed_dependent,
    round(
        (totals.unexpressed_depletion + {{ even_depletion }} * totals.share_of_lines)
        / (totals.all_depletion + {{ even_depletion }}),
        9
    ) as unexpressed_share,
    totals.n_unexpressed_dependent >= settings.suspect_unexpressed_lines
    and totals.unexpressed_depletion >= {{ min_share }} * totals.all_depletion
    and totals.unexpressed_depletion
    >= {{ min_relative_depletion }} * totals.share_of_lines * totals.all_depletion
    -- These two classes rest on the typical line, which need not be dependent.
    or classes.dependency_class in ('common essential', 'weakly essential') is true
    and totals.share_of_lines > 0.5
    and unexpressed_share >= {{ min_relative_depletion }} * totals.share_of_lines
        as is_unexpressed_effect
from totals
inner join {{ ref('gene_classes') }} as classes on totals.gene_id = classes.gene_id
cross join {{ source('settings', 'unexpressed_lines') }} as settings
