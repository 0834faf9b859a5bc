-- Fewer calls than this say little about a sample's purity.
{% set min_fractions = 5 %}

with purities as (
    select
        sample_id,
        median(allele_fraction) as median_fraction
    from {{ ref('mutations') }}
    group by sample_id
    having count(allele_fraction) >= {{ min_fractions }} and median(allele_fraction) > 0
)

select
    samples.subtype,
    samples.donor_id,
    calls.gene_id,
    calls.chrom,
    calls.position,
    calls.ref,
    calls.alt,
    min(samples.batch) as batch,
    min(calls.symbol) as symbol,
    max(calls.effect) as effect,
    min(calls.protein_change) as protein_change,
    -- Files that follow different transcripts, or none, then agree on the codon of a change.
    coalesce(
        min(min(calls.protein_position))
            over (partition by calls.gene_id, calls.position, calls.ref, calls.alt),
        -calls.position
    ) as site,
    max(mutations.allele_fraction / purities.median_fraction) as relative_fraction
from {{ ref('mutation_genes') }} as calls
inner join {{ ref('cohort_samples') }} as samples on calls.sample_id = samples.sample_id
left join purities on calls.sample_id = purities.sample_id
left join {{ ref('mutations') }} as mutations
    on
        calls.sample_id = mutations.sample_id
        and calls.chrom = mutations.chrom
        and calls.position = mutations.position
        and calls.ref = mutations.ref
        and calls.alt = mutations.alt
where {{ is_profiled('samples', 'calls.gene_id') }}
group by
    samples.subtype, samples.donor_id,
    calls.gene_id, calls.chrom, calls.position, calls.ref, calls.alt
