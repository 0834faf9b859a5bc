{% macro agreement_metrics(pairs) -%}
    {%- for column in [
        'n_models', 'mean_se', 'mean_mean', 'max_mean', 'min_mean', 'var_se', 'var_mean', 'max_var',
        'min_var', 'corr', 'spearman', 'centered_se', 'max_max', 'min_min', 'status_agreement',
        'agreement'
    ] -%}
        {{ pairs }}.{{ column }}{{ ', ' if not loop.last }}
    {%- endfor -%}
{%- endmacro %}
