{# The calls of the mutations files, left-aligned, with their sample and what their file holds against them. #}
{% macro screened_calls() %}
    select *, hash(sample_id, chrom, position, ref, alt) as call_hash
    from (
        select
            call_samples.sample_id,
            calls.* exclude (sample_label) replace (
                coalesce(shifts.left_position, calls.position) as position,
                coalesce(shifts.left_ref, calls.ref) as ref,
                coalesce(shifts.left_alt, calls.alt) as alt,
                if(call_samples.sample_id is null, 'unlisted', calls.fault) as fault
            )
        from {{ source('raw', 'calls') }} as calls
        inner join {{ ref('call_samples') }} as call_samples
            using (file_index, sample_label)
        left join {{ ref('indel_shifts') }} as shifts using (chrom, position, ref, alt)
    )
{% endmacro %}
