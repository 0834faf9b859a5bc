{# A model is a Parquet file behind a view, so that the step cache can keep it as it is. #}
{% materialization parquet, adapter='duckdb' %}
    {% set relation = this.incorporate(type='view') %}
    {% set file = env_var('ONCOMART_MODEL_FOLDER') ~ '/' ~ this.schema ~ '.' ~ this.identifier %}
    {% set literal = "'" ~ file | replace("'", "''") ~ ".parquet'" %}
    {% set columns = run_query('describe ' ~ sql).rows %}
    {% set has_lists = '[]' in columns | map(attribute=1) | join %}

    {% call statement('main') %}
        copy (
            select
            {% for column in columns %}
                {# Parquet would store a sum of integers as a double. #}
                "{{ column[0] }}"{{ '::bigint' if column[1] == 'HUGEINT' }} as "{{ column[0] }}",
            {% endfor %}
            from (
                {{ sql }}
            )
        ) to {{ literal }} (
            format parquet
            {# A row group is held in memory whole, and a row of lists is thousands of values. #}
            {% if has_lists %}, row_group_size 2048, compression uncompressed {% endif %}
        );
        create view {{ relation }} as from read_parquet({{ literal }}, hive_partitioning = false);
    {% endcall %}
    {{ adapter.commit() }}
    {{ return({'relations': [relation]}) }}
{% endmaterialization %}
