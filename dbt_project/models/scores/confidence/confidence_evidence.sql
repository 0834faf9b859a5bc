{% set features = [
    'guide_consistency_mean', 'guide_consistency_max', 'unique_guides', 'score_consistency',
    'rnai_consistency', 'norm_lrt', 'predictability', 'top_feature_importance',
    'top_feature_confounder', 'spread', 'guide_reliability', 'unexpressed_share', 'lines_screened'
] %}

with measured as (
    select
        gene_id,
        symbol,
        unnest([
            {% for feature in features %}
                '{{ feature }}'{{ ',' if not loop.last }}
            {% endfor %}
        ]) as feature,
        unnest([
            {% for feature in features %}
                {{ feature }}::double{{ ',' if not loop.last }}
            {% endfor %}
        ]) as value
    from {{ ref('gene_confidence') }}
)

select
    measured.gene_id,
    measured.symbol,
    measured.feature,
    measured.value,
    case
        when measured.value is not null
            then percent_rank() over (
                partition by measured.feature, measured.value is null
                order by round(measured.value, 12)
            )
    end as percentile,
    coalesce(contributions.value, 0) as contribution,
    measured.value is null
    and terms.fill_value is not null
    and contributions.value is not null as is_imputed,
    gaps.reason as missing_reason
from measured
left join {{ ref('confidence_weights') }} as terms on measured.feature = terms.feature
left join {{ ref('confidence_contributions') }} as contributions
    on measured.gene_id = contributions.gene_id and measured.feature = contributions.feature
left join {{ ref('confidence_gaps') }} as gaps
    on
        measured.gene_id = gaps.gene_id
        and measured.feature = gaps.feature
        and measured.value is null
order by measured.gene_id, measured.feature
