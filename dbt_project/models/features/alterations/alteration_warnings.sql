select distinct
    role,
    file as subject,
    'files that do not say who was tested, so the shares of fused genes are NULL, and their '
    || 'tests use few donors. Give each the option `tested: all`, `tested: named` or '
    || '`tested_samples`' as warning
from {{ ref('alteration_samples') }}
where
    is_selected
    and exists (
        select 1 from {{ ref('sample_assays') }} as assays
        where assays.fusion_testing = 'unknown'
    )

union all

select
    'genomes.copy_number' as role,
    sample_id as subject,
    'samples whose segments cover less than half of the autosomes. Their amplified and deleted '
    || 'genes are listed, but they count in no share, arm or peak' as warning
from {{ ref('segment_scales') }}
where baseline is null

union all

select distinct
    'genomes.structural_variants' as role,
    sample_id as subject,
    'samples with structural variants without strands, in which no fusion can be told' as warning
from {{ ref('structural_variants') }}
where position2 is not null and (strand1 is null or strand2 is null)
