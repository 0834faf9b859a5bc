with matched as (
    {{ match_hgnc_genes(source('raw', 'pathway_members')) }}
),

members as (
    select
        *,
        -- Reactome writes the genes of pathogens in lower case: HIV's `tat` is not human TAT.
        regexp_matches(gene_label, '^[a-z]') as is_lower_case,
        is_lower_case and avg(is_lower_case::integer) over () < 0.5 as is_foreign,
        -- Some files put one word, such as a version, where others put each set's accession.
        min(pathway) over (partition by accession) = max(pathway) over (partition by accession)
            as is_own_accession
    from {{ source('raw', 'pathway_members') }}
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
