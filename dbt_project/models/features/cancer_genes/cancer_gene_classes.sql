select
    genes.gene_id,
    genes.symbol,
    labels.gene_id is not null as is_known,
    coalesce(labels.is_oncogene, false) as is_oncogene,
    coalesce(labels.is_tumour_suppressor, false) as is_tumour_suppressor
from {{ ref('coding_genes') }} as genes
left join {{ ref('gene_labels') }} as labels
    on genes.gene_id = labels.gene_id and labels.label_set = 'labels'
