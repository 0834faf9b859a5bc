select * from {{ ref('profile_accuracy') }}
order by gene_id, model
