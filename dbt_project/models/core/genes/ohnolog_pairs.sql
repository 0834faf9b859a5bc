select distinct
    stringency,
    least(first_id, second_id) as gene_id_1,
    greatest(first_id, second_id) as gene_id_2
from {{ ref('matched_ohnologs') }}
where first_id != second_id
