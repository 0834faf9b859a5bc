{{ config(meta={'rows_from': ['segments']}) }}

select
    samples.sample_index,
    {{ place('segments.chrom', 'segments.start_pos') }} as start_place,
    {{ place('segments.chrom', 'segments.end_pos') }} as end_place,
    segments.log2_ratio
from {{ ref('segments') }} as segments
inner join {{ ref('sample_axis') }} as samples on segments.sample_id = samples.sample_id
inner join {{ ref('sample_assays') }} as assays on segments.sample_id = assays.sample_id
inner join {{ ref('chromosomes') }} as chromosomes on segments.chrom = chromosomes.chrom
where assays.has_segments and chromosomes.is_autosome and segments.log2_ratio is not null
