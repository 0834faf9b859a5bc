with file_rows as (
    {{ with_samples(source('raw', 'segment_rows'), 'segments') }}
),

-- Many tools start a segment on the last base of the one before.
ordered as (
    select
        *,
        max(end_pos) over earlier as reached,
        start_pos = lag(start_pos) over earlier
        and end_pos = lag(end_pos) over earlier
        and value = lag(value) over earlier as is_repeat
    from file_rows
    where sample_id is not null
    window earlier as (
        partition by sample_id, chrom order by start_pos, end_pos, value
        rows between unbounded preceding and 1 preceding
    )
)

select
    sample_id,
    file,
    chrom,
    least(greatest(start_pos, reached), end_pos) as start_pos,
    end_pos,
    n_markers,
    value,
    scale,
    if(is_repeat or is_lifted, 0, least(greatest(start_pos, reached), end_pos) - start_pos)
        as n_overlapped
from ordered
