with reasons (fault, reason) as (
    values
    ('unlisted', 'the sample is not in the sample sheet'),
    ('raw', 'the file is a caller''s raw output, which no filter has judged'),
    ('germline', 'the file is from a germline caller'),
    ('structural', 'the file is from a caller of structural variants'),
    ('failed', 'FILTER is neither PASS nor missing'),
    ('rejected', 'the call has no FILTER, and another row of the sample rejects it'),
    ('not_somatic', 'the call''s status is germline, or otherwise not somatic'),
    ('inherited', 'germline, or also in the genotype of the matched normal'),
    ('unknown_status', 'the call''s status is an unknown word'),
    ('overruled', 'another file gives the call a more specific or more severe consequence'),
    ('second_gene', 'the call is listed under two names of genes, and counts for only one'),
    ('repeated', 'the call repeats another of the same sample'),
    ('common', 'common in the population (max_population_af)'),
    ('synonymous', 'synonymous, start-retained or stop-retained')
),

counts as (
    select
        file_index,
        sample_id,
        fault,
        case when fault = 'failed' then filter end as failed_filter,
        count(*) as n_rows,
        min(
            case when fault is not null then concat(chrom, ':', position, ' ', ref, '>', alt) end
        ) as example
    from {{ ref('judged_calls') }}
    group by all
)

select
    counts.*,
    reasons.reason
from counts
left join reasons on counts.fault = reasons.fault
