-- `altered_share` is withheld if the tests that some donors lack would probably add more than this
-- share of the altered donors, and more than this share of all donors.
{% set max_missed_of_altered = 0.1 %}
{% set max_missed_of_profiled = 0.01 %}

with rates as (
    select
        counts.*,
        counts.n_mutated_of_tested / nullif(counts.n_mutation_tested, 0) as mutated_rate,
        counts.n_amplified_of_tested / nullif(counts.n_copy_number_tested, 0) as amplified_rate,
        counts.n_deleted_of_tested / nullif(counts.n_copy_number_tested, 0) as deleted_rate,
        counts.n_fused_of_tested / nullif(counts.n_fusion_tested, 0) as fused_rate,
        counts.n_mutation_tested > 0 and not coalesce(panels.has_share, true) as is_panel_unknown,
        coalesce(mutated_rate * (counts.n_profiled - counts.n_mutation_tested), 0)
        + coalesce(
            (amplified_rate + deleted_rate) * (counts.n_profiled - counts.n_copy_number_tested), 0
        )
        + coalesce(fused_rate * (counts.n_profiled - counts.n_fusion_tested), 0) as n_unseen,
        -- An unseen event adds nothing in a donor who is counted already.
        n_unseen * (1 - counts.n_altered_of_tested / nullif(counts.n_profiled, 0)) as n_missed,
        n_missed > {{ max_missed_of_altered }} * counts.n_altered
        and n_missed > {{ max_missed_of_profiled }} * counts.n_profiled as is_undercounted
    from {{ ref('alteration_counts') }} as counts
    left join {{ ref('profiled_donors') }} as panels
        on counts.subtype = panels.subtype and counts.gene_id = panels.gene_id
)

select
    subtype,
    gene_id,
    symbol,
    n_profiled,
    if(n_profiled + n_altered > 0, n_altered, null) as n_altered,
    if(n_mutation_tested + n_mutated > 0, n_mutated, null) as n_mutated,
    if(n_copy_number_tested + n_amplified > 0, n_amplified, null) as n_amplified,
    if(n_copy_number_tested + n_deleted > 0, n_deleted, null) as n_deleted,
    if(n_fusion_tested + n_fused > 0, n_fused, null) as n_fused,
    -- Donors who lack one kind of data would else pull it below the share of that kind alone.
    if(is_panel_unknown or is_undercounted, null, greatest(
        n_altered_of_tested / nullif(n_profiled, 0),
        mutated_rate,
        amplified_rate,
        deleted_rate,
        if(n_fusion_unknown > 0, null, fused_rate)
    )) as altered_share,
    if(is_panel_unknown, null, mutated_rate) as mutated_share,
    amplified_rate as amplified_share,
    deleted_rate as deleted_share,
    if(n_fusion_unknown > 0, null, fused_rate) as fused_share,
    n_mutation_tested,
    n_copy_number_tested,
    if(n_fusion_unknown > 0, null, n_fusion_tested) as n_fusion_tested,
    case
        when n_profiled = 0 then 'no donor is known to have been tested for the gene'
        when is_panel_unknown then 'it is not known whose panel has the gene'
        when is_undercounted and n_fusion_unknown > 0 and n_fused > 0
            then 'it is not known who was tested for fusions'
        when is_undercounted then 'too many donors lack one of the kinds of data'
    end as reason
from rates
