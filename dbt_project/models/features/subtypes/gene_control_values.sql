with asked as (
    select unnest(gene_controls) as control
    from {{ source('settings', 'gene_controls') }}
),

per_gene as (
    select
        asked.control,
        loads.sample_index,
        loads.column_index,
        case asked.control
            when 'gene_load' then sum(loads.value)
            when 'gene_mutated' then 1
            when 'gene_allele_fraction' then max(loads.allele_fraction)
            when 'gene_impact' then max(loads.impact)
        end as value
    from {{ ref('optional_loads') }} as loads
    cross join asked
    where loads.window_kind = 'gene' and asked.control != 'allele'
    group by asked.control, loads.sample_index, loads.column_index
),

-- An allele that one donor alone carries can teach nothing about another.
alleles as (
    select
        variants.*,
        asked.control,
        row_number() over (
            order by variants.chrom, variants.position, variants.ref, variants.alt
        ) - 1 as column_index
    from {{ ref('recurrent_variants') }} as variants
    inner join {{ ref('chromosomes') }} as chromosomes on variants.chrom = chromosomes.chrom
    cross join asked
    where asked.control = 'allele' and chromosomes.is_autosome and variants.n_donors > 1
)

select
    control,
    sample_index,
    column_index,
    value::float as value
from per_gene
where value > 0
union all
select
    alleles.control,
    samples.sample_index,
    alleles.column_index::integer as column_index,
    1::float as value
from {{ ref('mutations') }} as mutations
inner join alleles
    on
        mutations.chrom = alleles.chrom
        and mutations.position = alleles.position
        and mutations.ref = alleles.ref
        and mutations.alt = alleles.alt
inner join {{ ref('sample_axis') }} as samples on mutations.sample_id = samples.sample_id
