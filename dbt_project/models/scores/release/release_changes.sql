{% set labels = ['dependency_class', 'needs_caution', 'is_cancer_candidate'] %}

with previous as (
    select distinct earlier.*
    from {{ source('raw', 'earlier_gene_scores') }} as earlier
    inner join {{ source('raw', 'previous_release') }} as previous_release
        on earlier.release_id = previous_release.release_id
),

changes as (
    select
        latest.gene_id,
        latest.symbol,
        latest.score,
        previous.value as previous,
        latest.value as "current",  -- noqa: references.quoting
        'move' as kind,
        null as previous_label,
        null as current_label
    from {{ ref('current_gene_scores') }} as latest
    inner join previous on latest.gene_id = previous.gene_id and latest.score = previous.score
    left join {{ ref('gene_confidence') }} as fitted on latest.gene_id = fitted.gene_id
    left join {{ ref('dependencies') }} as effects on latest.gene_id = effects.gene_id
    -- Three standard errors. That of r, and of the root of a likelihood ratio, is known.
    where
        case latest.score
            when 'confidence'
                then previous.value not between fitted.confidence_low and fitted.confidence_high
            when 'mean_effect'
                then
                    abs(latest.value - previous.value)
                    > greatest(0.05, 3 * effects.sd_effect / sqrt(effects.n_models))
            when 'predictability'
                then abs(latest.value - previous.value) > 3 / sqrt(effects.n_models)
            when 'norm_lrt' then abs(sqrt(latest.value) - sqrt(previous.value)) > 3
            else abs(latest.value - previous.value) > 0.1
        end
    {% for label in labels %}
        union all
        select
            latest.gene_id,
            latest.symbol,
            '{{ label }}' as score,
            null as previous,
            null as "current",  -- noqa: references.quoting
            '{{ "class" if loop.first else "threshold" }}' as kind,
            earlier.{{ label }}::varchar as previous_label,
            latest.{{ label }}::varchar as current_label
        from {{ ref('targets') }} as latest
        inner join {{ source('raw', 'previous_targets') }} as earlier
            on latest.gene_id = earlier.gene_id
        where latest.{{ label }} != earlier.{{ label }}
    {% endfor %}
)

select
    changes.gene_id,
    changes.symbol,
    changes.score,
    changes.previous,
    changes.current,
    changes.current - changes.previous as change,
    previous_release.release_id as previous_release_id,
    changes.kind,
    changes.previous_label,
    changes.current_label
from changes
cross join {{ source('raw', 'previous_release') }} as previous_release
order by changes.gene_id, changes.score
