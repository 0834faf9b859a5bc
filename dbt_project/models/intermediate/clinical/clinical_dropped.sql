select
    'genomes.clinical' as role,
    'the row''s sample or donor is not among the samples' as reason,
    count(*) as n_rows,
    min(name) as example
from {{ ref('clinical_samples') }}
where sample_id is null
having count(*) > 0
