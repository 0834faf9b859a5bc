select
    'gene_names' as role,
    'the column ''Locus type'' is missing, and the genes section needs it to tell which genes '
    || 'code for proteins. Tick it in the custom download, or use HGNC''s complete set' as problem
from {{ ref('hgnc_genes') }}
having count(is_protein_coding) = 0 and exists (select 1 from {{ source('raw', 'label_rows') }})
