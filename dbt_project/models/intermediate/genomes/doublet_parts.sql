-- One caller writes CC>TT where another writes C>T twice.
with calls as ({{ screened_calls() }}),

bases as (
    select
        sample_id,
        chrom,
        position,
        ref,
        alt,
        unnest(range(len(ref)))::integer as step
    from calls
    where fault is null and strlen(ref) > 1 and strlen(ref) = strlen(alt)
)

select distinct
    sample_id,
    chrom,
    position + step as position,
    ref[step + 1] as ref,
    alt[step + 1] as alt
from bases
where ref[step + 1] != alt[step + 1]
