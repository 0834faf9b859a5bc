select
    samples.subtype,
    samples.donor_id,
    calls.gene_id,
    calls.chrom,
    calls.position,
    calls.ref,
    calls.alt,
    min(calls.symbol) as symbol,
    max(calls.effect) as effect,
    min(calls.protein_change) as protein_change,
    -- Files that follow different transcripts, or none, then agree on the codon of a change.
    coalesce(
        min(min(calls.protein_position))
            over (partition by calls.gene_id, calls.position, calls.ref, calls.alt),
        -calls.position
    ) as site
from {{ ref('mutation_genes') }} as calls
inner join {{ ref('cohort_samples') }} as samples on calls.sample_id = samples.sample_id
where {{ is_profiled('samples', 'calls.gene_id') }}
group by
    samples.subtype, samples.donor_id,
    calls.gene_id, calls.chrom, calls.position, calls.ref, calls.alt
