select
    samples.sample_index,
    coalesce(assays.has_segments or assays.has_gene_calls, false) as has_gene_copies,
    coalesce(assays.fusion_testing in ('tested', 'positives only'), false) as has_fusions,
    coalesce(assays.has_structural_variants, false) as has_junctions
from {{ ref('sample_axis') }} as samples
left join {{ ref('sample_assays') }} as assays on samples.sample_id = assays.sample_id
