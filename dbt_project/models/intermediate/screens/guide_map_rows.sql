{{ config(meta={'rows_from': ['guide_alignments']}) }}

select
    alignments.role,
    alignments.file,
    alignments.guide,
    alignments.gene_label,
    alignments.alignment,
    alignments.n_alignments,
    matches.gene_id,
    -- DepMap repeats a guide's number of alignments on each of its rows; other maps only list them.
    greatest(
        max(alignments.n_alignments) over one_guide,
        count(distinct coalesce(alignments.alignment, matches.gene_id)) over one_guide
    )::integer as total_alignments,
    case
        when alignments.guide is null then 'no guide named'
        else {{ guide_exclusion('alignments.is_used', 'alignments.gene_label', 'matches.reason') }}
    end as reason
from {{ source('raw', 'guide_alignments') }} as alignments
left join {{ ref('screen_gene_matches') }} as matches on alignments.gene_label = matches.gene_label
window one_guide as (partition by alignments.guide)
