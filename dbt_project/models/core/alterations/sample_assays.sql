with unoriented as (
    select sample_id from {{ ref('structural_variants') }}
    where position2 is not null
    group by sample_id
    having count(strand1 || strand2) < count(*) / 2
),

tumours as (
    select
        *,
        holds = 'fusions' or (
            holds = 'junctions'
            and sample_id not in (select unoriented.sample_id from unoriented)
        ) as shows_fusions
    from {{ ref('alteration_samples') }}
    where sample_id is not null
),

files as (
    select
        sample_id,
        bool_or(holds = 'gene calls') as has_gene_calls,
        bool_or(holds = 'junctions') as has_structural_variants,
        bool_or(shows_fusions) as is_named,
        bool_or(shows_fusions and not is_selected) as is_tested
    from tumours
    group by sample_id
),

burdens as (
    select
        segments.sample_id,
        weighted_avg(
            (abs(segments.log2_ratio) >= {{ changed_log2_ratio() }})::integer,
            segments.end_pos - segments.start_pos
        ) as altered_genome_share
    from {{ ref('segments') }} as segments
    where segments.chrom not in ('X', 'Y')
    group by segments.sample_id
)

select
    samples.sample_id,
    scales.baseline is not null as has_segments,
    coalesce(files.has_gene_calls, false) as has_gene_calls,
    coalesce(files.has_structural_variants, false) as has_structural_variants,
    case
        when files.is_tested then 'tested'
        when files.is_named then 'positives only'
        when (select bool_or(tumours.is_selected) from tumours) then 'unknown'
        else 'none'
    end as fusion_testing,
    case scales.scale
        when 'copies' then scales.baseline
        when 'log2_copies' then pow(2, scales.baseline)
    end as ploidy,
    if(has_segments, burdens.altered_genome_share, null) as altered_genome_share
from {{ ref('samples') }} as samples
left join files on samples.sample_id = files.sample_id
left join {{ ref('segment_scales') }} as scales on samples.sample_id = scales.sample_id
left join burdens on samples.sample_id = burdens.sample_id
order by samples.sample_id
