-- Far beyond any measurement on the role's scale: unfiltered fold changes of DepMap reach -33.
with profiles as (
    select
        dataset,
        gene_id,
        list_min(effects) as lowest,
        list_max(effects) as highest,
        lowest < -50 or highest > 50 as is_stray
    from {{ ref('effect_profiles') }}
    union all
    select
        kind as dataset,
        gene_id,
        list_min(measurements) as lowest,
        list_max(measurements) as highest,
        if(kind = 'expression', lowest < -8 or highest > 30, lowest < -0.5 or highest > 2000)
            as is_stray
    from {{ ref('omics_measurements') }}
    where kind != 'mutation'
)

select
    verdicts.file,
    format(
        'the values of {} reach from {:g} to {:g}, far from all others. If one stands for a '
        || 'missing value, list it in the option `missing`',
        min(genes.gene_label),
        arg_min(profiles.lowest, genes.gene_label),
        arg_min(profiles.highest, genes.gene_label)
    ) as problem
from profiles
inner join {{ ref('matrix_verdicts') }} as verdicts on profiles.dataset = verdicts.dataset
inner join {{ ref('matrix_gene_matches') }} as genes
    on verdicts.role = genes.role and profiles.gene_id = genes.gene_id
where
    if(verdicts.is_on_scale, profiles.is_stray, profiles.lowest < if(verdicts.is_effect, -500, -50))
    and verdicts.looks_like is null
group by verdicts.file
