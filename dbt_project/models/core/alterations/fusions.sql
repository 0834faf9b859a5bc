{{ config(meta={'rows_from': ['fusion_rows', 'structural_variants']}) }}

{% set bin_size = 1048576 %}

with file_rows as (
    {{ with_samples(source('raw', 'fusion_rows'), 'fusions') }}
),

-- If one partner's name is not understood, the other is still rearranged.
listed as (
    select
        file_rows.sample_id,
        coalesce(head.gene_id, tail.gene_id) as gene_id_5p,
        coalesce(head.symbol, tail.symbol) as symbol_5p,
        if(head.gene_id != tail.gene_id, tail.gene_id, null) as gene_id_3p,
        if(head.gene_id != tail.gene_id, tail.symbol, null) as symbol_3p,
        'fusions' as source
    from file_rows
    inner join {{ ref('alteration_genes') }} as head on file_rows.label_5p = head.gene_label
    left join {{ ref('alteration_genes') }} as tail on file_rows.label_3p = tail.gene_label
    where file_rows.sample_id is not null and gene_id_5p is not null
),

-- Each junction is seen from both of its ends.
breakpoints as (
    select
        sample_id,
        unnest([chrom1, chrom2]) as chrom,
        unnest([position1, position2]) as position,
        unnest([strand1, strand2]) as strand,
        unnest([chrom2, chrom1]) as other_chrom,
        unnest([position2, position1]) as other_position,
        unnest([strand2, strand1]) as other_strand
    from {{ ref('structural_variants') }}
    where chrom2 is not null
),

bins as ({{ binned(ref('gene_loci'), bin_size) }}),

broken_genes as (
    select
        breakpoints.*,
        bins.gene_id,
        bins.symbol,
        -- A `+` breakpoint keeps what lies before it, which in a `+` gene is the 5' part.
        breakpoints.strand = bins.strand as keeps_5p
    from breakpoints
    inner join bins on {{ lies_in('breakpoints', 'bins', bin_size) }}
    -- With both ends in one gene, the rearrangement is internal to it.
    where not (
        breakpoints.other_chrom = bins.chrom
        and breakpoints.other_position between bins.start_pos + 1 and bins.end_pos
    )
),

joined as (
    select
        head.sample_id,
        head.gene_id as gene_id_5p,
        head.symbol as symbol_5p,
        tail.gene_id as gene_id_3p,
        tail.symbol as symbol_3p,
        'structural_variants' as source
    from broken_genes as head
    inner join broken_genes as tail
        on
            head.sample_id = tail.sample_id
            and (head.chrom, head.position, head.strand)
            = (tail.other_chrom, tail.other_position, tail.other_strand)
            and (head.other_chrom, head.other_position, head.other_strand)
            = (tail.chrom, tail.position, tail.strand)
    where head.keeps_5p and not tail.keeps_5p
),

both_sources as (
    select * from listed
    union all
    select * from joined
)

select
    sample_id,
    concat_ws('::', min(symbol_5p), min(symbol_3p)) as fusion,
    gene_id_5p,
    min(symbol_5p) as symbol_5p,
    gene_id_3p,
    min(symbol_3p) as symbol_3p,
    if(count(distinct source) = 2, 'both', min(source)) as source
from both_sources
group by sample_id, gene_id_5p, gene_id_3p
order by sample_id, fusion
