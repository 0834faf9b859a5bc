{# The calls of the mutations files with their sample, and why one is of no use whatever else is known of it. #}
{% macro screened_calls() %}
    select
        call_samples.sample_id,
        calls.* exclude (file_index, sample_label, is_inherited),
        hash(call_samples.sample_id, calls.chrom, calls.position, calls.ref, calls.alt) as call_hash,
        case
            when call_samples.sample_id is null then 'unlisted'
            when upper(calls.filter) != 'PASS' then 'failed'
            when calls.is_inherited then 'inherited'
        end as fault
    from {{ source('raw', 'calls') }} as calls
    inner join {{ ref('call_samples') }} as call_samples
        on calls.file_index = call_samples.file_index
        and calls.sample_label = call_samples.sample_label
{% endmacro %}
