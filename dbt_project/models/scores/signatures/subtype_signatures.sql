{{ config(meta={'rows_from': ['exposures']}) }}

with members as (
    select
        sample_id,
        donor_id,
        -- `all` is the name of the whole cohort.
        unnest([if(subtype = 'all', 'all (subtype)', subtype), 'all']) as cohort
    from {{ ref('samples') }}
),

donors as (
    select
        members.cohort,
        members.donor_id,
        exposures.signature,
        avg(exposures.share order by exposures.sample_id) as share,
        bool_or(exposures.share_low > 0) as is_certain
    from {{ ref('exposures') }} as exposures
    inner join members on exposures.sample_id = members.sample_id
    where members.cohort is not null
    group by all
),

signatures as (
    select
        signature,
        min(cause) as cause,
        bool_or(is_artefact) as is_artefact
    from {{ ref('signature_causes') }}
    group by signature
)

select
    donors.cohort as subtype,
    donors.signature,
    signatures.cause,
    signatures.is_artefact,
    count(*) as n_donors,
    count(*) filter (where donors.share > 0) as n_active,
    n_active / n_donors as active_share,
    count(*) filter (where donors.is_certain) as n_certain,
    -- In order, so that the last digits do not depend on the threads.
    avg(donors.share order by donors.donor_id) as mean_share
from donors
inner join signatures on donors.signature = signatures.signature
group by donors.cohort, donors.signature, signatures.cause, signatures.is_artefact
having n_active > 0
order by subtype asc, mean_share desc, donors.signature asc
