{{ config(meta={'rows_from': ['gene_call_rows', 'segments', 'fusions']}) }}

{% set bin_size = 1048576 %}
-- Log ratios: twice the baseline, and lower than the loss of one copy in two can go.
{% set amplified_ratio = 1 %}
{% set deleted_ratio = -1.1 %}
-- No whole arm is lost from every copy, so a deep deletion lies this far below the lowest arm.
{% set below_arms = 0.3 %}
-- Where the ploidy is not known, an amplification must be one in a tetraploid tumour too.
{% set high_ploidy = 4 %}

with on_x as (
    select * from {{ ref('segments') }}
    where chrom = 'X'
),

x_levels as ({{ median_by_length('on_x', 'sample_id', 'log2_ratio') }}),

lowest_arms as (
    select
        sample_id,
        min(log2_ratio) as log2_ratio
    from {{ ref('arm_levels') }}
    group by sample_id
),

-- Discrete calls outrank segments. A woman's Y would pass for deleted, so Y is left out.
judged as (
    select
        segments.*,
        -- A normal X lies at -1 in a man against a female reference, and at 1 the other way round.
        if(segments.chrom = 'X', greatest(least(x_levels.median, 1), -1), 0) as sex_shift,
        least({{ deleted_ratio }}, lowest_arms.log2_ratio - {{ below_arms }}) as deleted_below,
        case
            when segments.copies >= 2 * coalesce(assays.ploidy, {{ high_ploidy }}) + 0.5
                then 'amplified'
            when segments.copies < 0.5 then 'deleted'
            when segments.copies is not null then null
            when segments.log2_ratio >= {{ amplified_ratio }} + greatest(sex_shift, 0)
                then 'amplified'
            when segments.log2_ratio <= deleted_below + least(sex_shift, 0) then 'deleted'
        end as kind
    from {{ ref('segments') }} as segments
    inner join {{ ref('sample_assays') }} as assays on segments.sample_id = assays.sample_id
    left join lowest_arms on segments.sample_id = lowest_arms.sample_id
    left join x_levels on segments.sample_id = x_levels.sample_id
    where not assays.has_gene_calls and segments.chrom != 'Y' and {{ is_supported('segments') }}
),

extremes as (
    select * from judged
    where kind is not null
),

segment_bins as ({{ binned('extremes', bin_size) }}),

gene_bins as ({{ binned(ref('gene_loci'), bin_size) }}),

touched as (
    select
        segments.sample_id,
        segments.kind,
        genes.gene_id,
        genes.symbol,
        genes.end_pos - genes.start_pos as gene_length,
        greatest(segments.start_pos, genes.start_pos) as shared_start,
        least(segments.end_pos, genes.end_pos) as shared_end
    from segment_bins as segments
    inner join gene_bins as genes on segments.chrom = genes.chrom and segments.bin = genes.bin
    -- An overlap counts once, in the bin where it begins.
    where shared_start < shared_end and shared_start // {{ bin_size }} = segments.bin
),

gene_calls as (
    {{ with_samples(source('raw', 'gene_call_rows'), 'gene calls') }}
),

events as (
    select
        sample_id,
        gene_id,
        symbol,
        kind,
        null::varchar as fusion
    from touched
    where kind = 'amplified'
    group by sample_id, gene_id, symbol, kind, gene_length
    having sum(shared_end - shared_start) > gene_length / 2

    union all by name

    select
        touched.sample_id,
        touched.gene_id,
        touched.symbol,
        touched.kind
    from touched
    semi join {{ ref('gene_exons') }} as exons
        on
            touched.gene_id = exons.gene_id
            and touched.shared_start < exons.end_pos
            and touched.shared_end > exons.start_pos
    where touched.kind = 'deleted'

    union all by name

    select
        gene_calls.sample_id,
        genes.gene_id,
        genes.symbol,
        gene_calls.kind
    from gene_calls
    inner join {{ ref('alteration_genes') }} as genes on gene_calls.gene_label = genes.gene_label

    union all by name

    select
        sample_id,
        unnest([gene_id_5p, gene_id_3p]) as gene_id,
        unnest([symbol_5p, symbol_3p]) as symbol,
        'fused' as kind,
        fusion
    from {{ ref('fusions') }}
)

select
    sample_id,
    gene_id,
    min(symbol) as symbol,
    kind,
    string_agg(distinct fusion, ', ' order by fusion) as detail
from events
where sample_id is not null and gene_id is not null
group by sample_id, gene_id, kind
