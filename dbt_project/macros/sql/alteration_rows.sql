{# The rows of a raw table of alterations, with their `file`, and their `sample_id` or its `fault`. #}
{% macro with_samples(relation, holds) %}
    select
        file_rows.*,
        tumours.role,
        tumours.file,
        tumours.shown_as,
        tumours.sample_id,
        tumours.fault
    from {{ relation }} as file_rows
    inner join {{ ref('alteration_samples') }} as tumours
        on
            file_rows.file_index = tumours.file_index
            and file_rows.sample_label = tumours.sample_label
            and tumours.holds = '{{ holds }}'
{% endmacro %}

{# A segment of fewer probes is more often noise than an event. GISTIC2 joins such segments too. #}
{% macro is_supported(segments) -%}
coalesce({{ segments }}.n_markers >= 4, true)
{%- endmacro %}

{# The least log2 ratio that counts as a change: one copy in a fifth of a diploid sample's cells. #}
{% macro changed_log2_ratio() -%}
0.15
{%- endmacro %}
