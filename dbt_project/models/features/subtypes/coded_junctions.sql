{{ config(meta={'rows_from': ['structural_variants']}) }}

with autosomes as (
    select chrom from {{ ref('chromosomes') }}
    where is_autosome
)

select
    samples.sample_index,
    junctions.kind,
    {{ place('junctions.chrom1', 'junctions.position1 - 1') }} as one_place,
    {{ place('junctions.chrom2', 'junctions.position2 - 1') }} as other_place
from {{ ref('structural_variants') }} as junctions
inner join {{ ref('sample_axis') }} as samples on junctions.sample_id = samples.sample_id
where
    junctions.chrom1 in (select autosomes.chrom from autosomes)
    and junctions.chrom2 in (select autosomes.chrom from autosomes)
