select
    file,
    format(
        'none of its cell lines is in gene_effect or models (a row is {} and a column is {}). Use '
        || 'the same names, or a models file with their Sanger or COSMIC IDs',
        coalesce(min(label) filter (side = 'row'), 'blank'),
        coalesce(min(label) filter (side = 'column'), 'blank')
    ) as problem
from {{ ref('drug_grid_labels') }}
group by file
having count(model_id) filter (is_line) = 0
