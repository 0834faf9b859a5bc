-- More genes than these add time but no certainty.
{% set n_controls = {'effects': 1500, 'omics': 100} %}
{% set n_random = 500 %}
{% set keys = 'role, lines_in_rows, gene_position' %}

with chosen as (
    select
        genes.role,
        genes.lines_in_rows,
        genes.gene_position,
        genes.gene_id,
        controls.is_essential,
        controls.source,
        row_number() over (partition by genes.role order by md5(genes.gene_id))
        <= {{ n_random }} as is_random
    from {{ ref('matrix_gene_matches') }} as genes
    left join {{ ref('scale_controls') }} as controls on genes.gene_id = controls.gene_id
    where genes.reason is null and genes.role != 'screens.mutations'
    qualify is_random or (
        controls.is_essential is not null
        and row_number() over (
            partition by genes.role, controls.is_essential order by md5(genes.gene_id)
        ) <= if(
            genes.role in ('screens.expression', 'screens.copy_number'),
            {{ n_controls.omics }},
            {{ n_controls.effects }}
        )
    )
),

profiles as (
    {{ profiles_as_read('(' ~ keys ~ ') in (select (' ~ keys ~ ') from chosen)') }}
)

select
    profiles.role,
    profiles.dataset,
    kinds.kind,
    profiles.gene_id,
    chosen.is_essential,
    chosen.source,
    chosen.is_random,
    case
        when kinds.kind = 'reversed'
            then list_transform(profiles.profile, lambda x: -x)  -- noqa: RF02
        else profiles.profile
    end as profile
from profiles
inner join chosen on profiles.role = chosen.role and profiles.gene_id = chosen.gene_id
left join {{ source('raw', 'matrix_kinds') }} as kinds on profiles.role = kinds.role
where list_count(profiles.profile) > 0
