{{ config(meta={'rows_from': ['matched_segments']}) }}

-- Segments over less of the autosomes than this may be only the altered ones, so their median is
-- no baseline.
{% set min_covered_share = 0.5 %}
-- Fewer values than this may all be high by chance.
{% set min_values = 10 %}

with autosomes as (
    select * from {{ source('raw', 'assembly') }}
    where is_autosome
),

autosomal as (
    select * from {{ ref('matched_segments') }}
    where chrom in (select autosomes.chrom from autosomes) and end_pos > start_pos
),

levels as ({{ median_by_length('autosomal', 'sample_id', 'value') }}),

baselines as (
    select
        sample_id,
        median as baseline
    from levels
    where n_bases >= {{ min_covered_share }} * (select sum(autosomes.length) from autosomes)
),

samples as (
    select
        sample_id,
        min(file) as file,
        sum(n_overlapped) / greatest(sum(end_pos - start_pos), 1) as overlapped_share
    from {{ ref('matched_segments') }}
    group by sample_id
),

file_values as (
    select
        file,
        min(scale) as stated_scale,
        count(*) >= {{ min_values }} and min(value) >= 0 and median(value) >= 1.5
            as looks_like_copies
    from {{ ref('matched_segments') }}
    group by file
),

judged as (
    select
        samples.*,
        baselines.baseline,
        file_values.stated_scale,
        file_values.looks_like_copies,
        median(baselines.baseline) over (partition by samples.file) as usual_baseline
    from samples
    inner join file_values on samples.file = file_values.file
    left join baselines on samples.sample_id = baselines.sample_id
)

select
    sample_id,
    file,
    -- A baseline near 1 may be a plain ratio or the logarithm of two copies, and decides nothing.
    case
        when stated_scale is not null then stated_scale
        when usual_baseline is null then if(looks_like_copies, 'copies', 'log2_ratio')
        when abs(usual_baseline) < 0.5 then 'log2_ratio'
        when usual_baseline >= 1.5 then 'copies'
    end as scale,
    baseline,
    overlapped_share
from judged
