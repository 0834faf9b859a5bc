{#
One row per `line_label` of a relation that names a line of `lines`, with the `model_ids` that it
can mean. Names repeat (two lines are called TT), so there may be several.

An ID outranks another catalogue's ID, and that a name. Case never matters. Punctuation is ignored
only where nothing matches with it, since `KM-H2` and `KMH-2` are different lines.
#}
{% macro match_lines(labels, lines) -%}
with aliases as (
    select
        model_id,
        unnest([model_id, ccle_name, sanger_id, cosmic_id, name, stripped_name]) as alias,
        unnest([1, 2, 2, 2, 3, 4]) as trust
    from {{ lines }}
),

candidates as (
    select
        labels.line_label,
        aliases.model_id,
        (upper(labels.line_label) != upper(aliases.alias), aliases.trust) as doubt
    from {{ labels }} as labels
    inner join aliases on {{ line_key('labels.line_label') }} = {{ line_key('aliases.alias') }}
    qualify doubt = min(doubt) over (partition by labels.line_label)
)

select
    line_label,
    list_sort(list(distinct model_id)) as model_ids
from candidates
group by line_label
{%- endmacro %}


{# A plus stays, because `HeLa+` is a lab's word for another culture than `HeLa`. #}
{% macro line_key(name) -%}
nullif(regexp_replace(upper({{ name }}), '[^\pL\pN+]', '', 'g'), '')
{%- endmacro %}
