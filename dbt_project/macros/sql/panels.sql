{#
Whether a sample was profiled for a gene's mutations. `samples` is an alias of `core.samples`.
It is NULL if the sample's panel has no list of genes, and no call shows that the gene is on it.
#}
{% macro is_profiled(samples, gene_id) -%}
case
    when {{ samples }}.coverage = 'all genes' then true
    when {{ samples }}.coverage = 'none' then false
    when exists (
        select 1 from {{ ref('panel_genes') }} as on_panel
        where on_panel.panel = {{ samples }}.panel and on_panel.gene_id = {{ gene_id }}
    ) then true
    when {{ samples }}.coverage = 'panel' then false
end
{%- endmacro %}


{# What two spellings of a panel's name share, such as `IMPACT-410` and `impact410`. #}
{% macro panel_key(name) -%}
regexp_replace(lower({{ name }}), '[\s_-]', '', 'g')
{%- endmacro %}
