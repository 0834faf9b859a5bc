-- A call in more samples than this is a hotspot, an artefact or inherited, and identifies nobody.
{% set max_carriers = 20 %}
-- Unrelated tumours on a small panel can share a few hotspots and have no other call. So a pair
-- must share calls at five loci, or at three if almost no other sample has those calls.
{% set min_loci, min_rare_loci, max_rare_carriers = 5, 3, 3 %}
-- Calls this close may be one event that a caller split.
{% set locus_bases = 1000 %}

with calls as not materialized (
    {{ calls_with_silent() }}
),

sizes as (
    select
        calls.sample_id,
        count(*) as n_calls
    from calls
    left join {{ ref('shared_variants') }} as recurrent on calls.variant = recurrent.variant
    where coalesce(recurrent.n_carriers, 1) <= {{ max_carriers }}
    group by calls.sample_id
),

shared as (
    select
        calls.sample_id,
        calls.variant,
        hash(calls.chrom, calls.position // {{ locus_bases }}) as locus,
        recurrent.n_carriers
    from calls
    inner join {{ ref('shared_variants') }} as recurrent on calls.variant = recurrent.variant
    where recurrent.n_carriers <= {{ max_carriers }}
),

pairs as (
    select
        one.sample_id,
        other.sample_id as other_sample_id,
        count(*) as n_shared
    from shared as one
    inner join shared as other on one.variant = other.variant and one.sample_id < other.sample_id
    group by one.sample_id, other.sample_id
    having
        count(distinct one.locus) >= {{ min_loci }}
        or count(distinct one.locus) filter (where one.n_carriers <= {{ max_rare_carriers }})
        >= {{ min_rare_loci }}
)

select
    pairs.sample_id,
    pairs.other_sample_id,
    pairs.n_shared,
    pairs.n_shared / least(one.n_calls, other.n_calls) as shared_share
from pairs
inner join sizes as one on pairs.sample_id = one.sample_id
inner join sizes as other on pairs.other_sample_id = other.sample_id
where shared_share > 0.5
order by pairs.sample_id, pairs.other_sample_id
