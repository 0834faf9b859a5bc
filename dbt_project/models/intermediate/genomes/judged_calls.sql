{{ config(materialized='view') }}

with calls as not materialized ({{ screened_calls() }}),

repeated as (
    select call_hash from {{ ref('repeated_calls') }}
),

-- A file without verdicts does not bring back what another file of the sample rejects.
vetoed as (
    select
        * exclude (fault),
        case
            when fault is not null or filter is not null then fault
            when bool_or(fault in ('failed', 'not_somatic', 'inherited')) over one_call
                then 'rejected'
        end as fault
    from calls
    where call_hash in (select repeated.call_hash from repeated)
    window one_call as (partition by sample_id, chrom, position, ref, alt)
),

-- The rows of one call pool what they know. ICGC has one for each transcript.
pooled as (
    select
        * exclude (population_af, allele_fraction, fault),
        max(population_af) over one_call as population_af,
        max(allele_fraction) over one_call as allele_fraction,
        case
            when fault is not null then fault
            when row_number() over by_severity = 1 then null
            when
                file_index != first(file_index) over by_severity
                and impact != first(impact) over by_severity
                and list_has_any([impact, first(impact) over by_severity], ['HIGH', 'MODERATE'])
                and consequence != 'coding_sequence_variant'
                then 'overruled'
            when
                file_index = first(file_index) over by_severity
                and gene_label != first(gene_label) over by_severity
                and impact in ('HIGH', 'MODERATE')
                then 'second_gene'
            else 'repeated'
        end as fault
    from vetoed
    window
        one_call as (partition by sample_id, chrom, position, ref, alt, vetoed.fault),
        by_severity as (
            partition by sample_id, chrom, position, ref, alt, vetoed.fault
            order by severity, consequence, protein_change, gene_label, file_index
        )
),

all_calls as (
    select * from calls
    where call_hash not in (select repeated.call_hash from repeated)
    union all by name
    select * from pooled
)

select
    all_calls.sample_id,
    all_calls.chrom,
    all_calls.position,
    all_calls.ref,
    all_calls.alt,
    all_calls.allele_fraction,
    all_calls.impact,
    all_calls.consequence,
    all_calls.gene_label,
    all_calls.protein_change,
    all_calls.file_index,
    all_calls.filter,
    case
        when all_calls.fault is not null then all_calls.fault
        when parts.position is not null then 'repeated'
        -- In single precision on both sides, so that a file's 0.02 is not below the setting's.
        when all_calls.population_af >= settings.max_population_af::float then 'common'
        when
            all_calls.consequence in (
                'synonymous_variant', 'start_retained_variant', 'stop_retained_variant'
            )
            then 'synonymous'
    end as fault
from all_calls
left join {{ ref('doublet_parts') }} as parts
    on
        all_calls.sample_id = parts.sample_id
        and all_calls.chrom = parts.chrom
        and all_calls.position = parts.position
        and all_calls.ref = parts.ref
        and all_calls.alt = parts.alt
cross join {{ source('settings', 'population_af') }} as settings
