{% set bin_size = 65536 %}
-- More calls outside exons than this tell no more of a tumour, so they are sampled.
{% set max_calls = 10000 %}

with calls as (
    select
        samples.sample_index,
        mutations.chrom,
        mutations.position,
        mutations.ref,
        mutations.alt,
        mutations.impact,
        mutations.sector = 'exonic' as is_exonic,
        if(
            mutations.sector = 'exonic',
            1,
            greatest((samples.n_calls - samples.n_exonic) / {{ max_calls }}, 1)
        ) as weight
    from {{ ref('mutations') }} as mutations
    inner join {{ ref('sample_axis') }} as samples on mutations.sample_id = samples.sample_id
    inner join {{ ref('chromosomes') }} as chromosomes on mutations.chrom = chromosomes.chrom
    -- The model takes a few known cancer genes from X, and nothing else that could tell sex.
    where chromosomes.is_autosome or (mutations.chrom = 'X' and mutations.sector = 'exonic')
),

binned_genes as ({{ binned(ref('gene_axis'), bin_size) }}),

genes_hit as (
    select
        calls.chrom,
        calls.position,
        min(binned_genes.gene_index) as gene_index
    from calls
    inner join binned_genes on {{ lies_in('calls', 'binned_genes', bin_size) }}
    where calls.is_exonic
    group by calls.chrom, calls.position
)

select
    calls.sample_index,
    {{ place('calls.chrom', 'calls.position - 1') }} as place,
    -- The order is that of ml/subtypes/tumour_features.py.
    coalesce(
        list_position(['C>A', 'C>G', 'C>T', 'T>A', 'T>C', 'T>G'], calls.ref || '>' || calls.alt),
        list_position(['G>T', 'G>C', 'G>A', 'A>T', 'A>G', 'A>C'], calls.ref || '>' || calls.alt),
        0
    )::tinyint - 1::tinyint as substitution,
    calls.is_exonic,
    coalesce(genes_hit.gene_index, -1) as gene_index,
    coalesce(calls.impact = 'HIGH', false) as is_truncating,
    calls.is_exonic and coalesce(calls.impact = 'MODIFIER', false) as is_untranslated,
    calls.weight::float as weight
from calls
left join genes_hit on calls.chrom = genes_hit.chrom and calls.position = genes_hit.position
-- A multiplicative hash, so that the same calls are kept wherever and whenever this runs.
where calls.position::bigint * 2654435761 % 4294967296 * calls.weight < 4294967296
