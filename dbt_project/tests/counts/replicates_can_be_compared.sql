select
    file,
    'the sample ''' || min(sample) || ''' has no reference: the sheet marks it as failed or '
    || 'excluded, or the table lacks it' as problem
from {{ ref('counted_samples') }}
where model_id is not null and not has_arms and len(reference_positions) = 0
group by file
union all
select
    file,
    'no replicate is left: the sheet marks each as failed, excluded or drug-treated. To compare '
    || 'treated samples with their controls, name the arms in a column `condition`' as problem
from {{ ref('counted_samples') }}
group by file
having count(model_id) = 0
