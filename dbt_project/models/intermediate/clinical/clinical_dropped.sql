select
    'genomes.clinical' as role,
    'the row''s sample or donor is not in the sample sheet' as reason,
    count(*) as n_rows,
    min(name) as example
from {{ ref('clinical_samples') }}
where sample_id is null
having count(*) > 0
