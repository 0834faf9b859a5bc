{# The columns identify a row: none is missing, and no combination stands twice. #}
{% test grain(model, columns) %}
    select
        {% for column in columns %}"{{ column }}", {% endfor %}
        count(*) as n_rows_with_this_key
    from {{ model }}
    group by all
    having count(*) > 1 {% for column in columns %} or "{{ column }}" is null{% endfor %}
{% endtest %}
