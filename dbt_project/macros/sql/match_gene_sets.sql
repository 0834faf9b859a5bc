{# The rows of a GMT file's source, each with its set's ID and its gene, or the reason for none. #}
{% macro match_gene_sets(relation) -%}
with matched as (
    {{ match_hgnc_genes(relation) }}
),

members as (
    select
        *,
        -- Reactome writes the genes of pathogens in lower case: HIV's `tat` is not human TAT.
        regexp_matches(gene_label, '^[a-z]') as is_lower_case,
        is_lower_case and avg(is_lower_case::integer) over (partition by file) < 0.5 as is_foreign,
        -- Some files put one word, such as a version, where others put each set's accession.
        min(pathway) over (partition by file, accession) = max(pathway) over (partition by file, accession)
            as is_own_accession
    from {{ relation }}
)

select
    members.role,
    members.file,
    coalesce(case when members.is_own_accession then members.accession end, members.pathway)
        as pathway_id,
    members.pathway,
    coalesce(members.gene_label, members.pathway) as example,
    matched.gene_id,
    case
        when members.gene_label is null then 'gene set without genes'
        when members.is_foreign then 'lower-case name among human symbols: a gene of a pathogen'
        else matched.reason
    end as reason
from members
left join matched on members.gene_label = matched.gene_label
{%- endmacro %}
