{# The files of a `matched_*` model in which no row meets `is_matched`, as input faults. #}
{% macro unmatched_gene_files(relation, label, is_matched='gene_id is not null', entry=none) -%}
select
    file,
    'no gene in the file matches `gene_names` (it has, for example, '''
    || coalesce(min({{ label }}), '') || '''). Name human genes by symbol, or by HGNC, NCBI or '
    || 'Ensembl gene ID, and check which column holds them' as problem
from {{ relation }}
group by file{% if entry %}, {{ entry }}{% endif %}
having not bool_or({{ is_matched }})
{%- endmacro %}
