{#
A table with a value for each gene and line is stored in three parts, and published as a view that
joins them: its numbered keys, its cells, and `storage.line_keys`. DuckDB writes a row of numbers
five times as fast as a row of repeated text.
#}


{# The distinct `keys` of a relation of profiles, numbered in their order from 0. #}
{% macro numbered_keys(relation, keys) -%}
select (row_number() over (order by {{ keys }}) - 1)::integer as profile_key, {{ keys }}
from (select distinct {{ keys }} from {{ relation }}) as distinct_keys
{%- endmacro %}


{#
A relation of profiles as one row per profile and measured line. The profiles are sorted, not the
far more numerous cells, so a key's cells lie together and a look-up skips the other row groups.
#}
{% macro stored_cells(relation, numbered, keys, profile, value) -%}
select *
from (
    select
        sorted.profile_key,
        unnest(all_lines.line_keys) as line_key,
        unnest(sorted.measurements) as {{ value }}
    from (
        select numbered.profile_key, profiles.{{ profile }} as measurements
        from {{ relation }} as profiles
        inner join {{ numbered }} as numbered using ({{ keys }})
        order by numbered.profile_key
    ) as sorted
    cross join (
        select list(line_key order by line_key) as line_keys from {{ ref('line_keys') }}
    ) as all_lines
) as cells
where {{ value }} is not null
{%- endmacro %}


{# The joins that give cells their keys and their lines back. #}
{% macro cells_with_keys(cells, numbered) -%}
{{ cells }} as cells
inner join {{ numbered }} as profiles on cells.profile_key = profiles.profile_key
inner join {{ ref('line_keys') }} as line_keys on cells.line_key = line_keys.line_key
{%- endmacro %}
