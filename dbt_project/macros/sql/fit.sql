{#
Declares a fit: a Python function that reads tables and writes others. Each table that it writes
names it in `written_by`. A refresh runs the fits in the order of dbt's graph.

step      What `meta.steps` and `meta.skipped` call it.
function  Its place below `flows/fits/`.
needs     The section or role of the manifest without which it has nothing to do. Of a list, one
          is enough.
reads     The only tables that it can see.
settings  The only settings that it can see, such as 'seed' or 'screens.norm_lrt_*'.
files     The roles whose files it opens itself.
#}
{% macro fit(step, function, needs, reads, settings=[], files=[]) -%}
{{ config(materialized='ephemeral', meta={'fit': {
    'step': step,
    'function': function,
    'needs': [needs] if needs is string else needs,
    'settings': settings,
    'files': files,
}}) }}
select 1
{%- endmacro %}


{#
The whole SQL of a table that Python writes, with the columns and types of its YAML. The arguments
are the fits that write it. With none, the refresh itself does.
#}
{% macro written_by() -%}
{%- do varargs -%}
{{ config(materialized='view', meta={'is_written': true}) }}
select * from written.{{ this.name }}
{%- endmacro %}
