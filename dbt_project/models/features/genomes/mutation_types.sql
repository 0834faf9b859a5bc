with calls as (
    select
        samples.sample_index,
        windows.is_immunoglobulin,
        -- One number that sorts by chromosome and position, with the chromosomes far apart.
        windows.chrom::bigint * 1000000000 + mutations.position as place,
        mutations.ref,
        mutations.alt,
        length(replace(mutations.alt, '-', '')) - length(replace(mutations.ref, '-', '')) as gain
    from {{ ref('mutations') }} as mutations
    cross join {{ source('raw', 'settings') }} as settings
    inner join {{ ref('sample_axis') }} as samples on mutations.sample_id = samples.sample_id
    inner join {{ ref('study_windows') }} as windows
        on
            mutations.chrom = windows.chrom
            and (mutations.position - 1) // settings.window_size * settings.window_size
            = windows.start_pos
),

typed as (
    select
        sample_index,
        is_immunoglobulin,
        place,
        case
            when gain = 0 and length(ref) > 1 then 'multi-base'
            -- A substitution is named by the pyrimidine of its base pair.
            when gain = 0 and ref || alt in ('CA', 'GT') then 'C>A'
            when gain = 0 and ref || alt in ('CG', 'GC') then 'C>G'
            when gain = 0 and ref || alt in ('CT', 'GA') then 'C>T'
            when gain = 0 and ref || alt in ('TA', 'AT') then 'T>A'
            when gain = 0 and ref || alt in ('TC', 'AG') then 'T>C'
            when gain = 0 and ref || alt in ('TG', 'AC') then 'T>G'
            when gain = 0 then 'other'
            else if(gain > 0, 'ins ', 'del ') || case
                when abs(gain) >= 10 then '10+'
                when abs(gain) >= 5 then '5-9'
                when abs(gain) >= 3 then '3-4'
                when abs(gain) = 2 then '2'
                when right(if(gain > 0, alt, ref), 1) in ('A', 'T') then 'T'
                else 'C'
            end
        end as mutation_type
    from calls
),

spaced as (
    select
        sample_index,
        is_immunoglobulin,
        mutation_type,
        least(place - lag(place) over along, lead(place) over along - place) as gap
    from typed
    window along as (partition by sample_index order by place)
)

select
    sample_index,
    is_immunoglobulin,
    mutation_type,
    -- Neighbours, one polymerase slip, kataegis, loose clusters, and lone calls.
    case
        when gap < 2 then 'adjacent'
        when gap < 20 then 'under 20'
        when gap < 1000 then 'under 1 kb'
        when gap < 10000 then 'under 10 kb'
        else 'alone'
    end as spacing,
    count(*) as mutations
from spaced
group by all
