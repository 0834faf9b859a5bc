with source_genes as (
    -- An annotation may give the symbol on the gene's row only: the longest label has it.
    select
        role,
        file,
        source_gene,
        arg_max(gene_label, (length(gene_label), gene_label)) as gene_label,
        count(*) as n_rows
    from {{ source('raw', 'transcript_rows') }}
    group by role, file, source_gene
),

matched as (
    {{ match_hgnc_genes('source_genes') }}
)

-- Ensembl gives a gene's copy on each alternative haplotype an ID of its own and the same symbol.
select
    source_genes.*,
    matched.gene_id,
    case
        when matched.gene_id is null then coalesce(matched.reason, 'no gene named')
        when matched.trust > min(matched.trust) over (partition by matched.gene_id)
            then 'another locus is a more trusted match for the gene'
        when count(*) over (partition by matched.gene_id, matched.trust) > 1
            then 'several loci match the gene equally'
    end as reason
from source_genes
left join matched on source_genes.gene_label = matched.gene_label
