{# For each group of `keys`, the `median` of a value by the length of its intervals, and their `n_bases`. #}
{% macro median_by_length(intervals, keys, value) %}
    select
        {{ keys }},
        min(level) as median,
        min(n_bases)::bigint as n_bases
    from (
        select
            {{ keys }},
            {{ value }} as level,
            sum(end_pos - start_pos) over (partition by {{ keys }} order by {{ value }})
                as n_at_most,
            sum(end_pos - start_pos) over (partition by {{ keys }}) as n_bases
        from {{ intervals }}
    ) as levels
    where 2 * n_at_most >= n_bases
    group by {{ keys }}
{% endmacro %}
