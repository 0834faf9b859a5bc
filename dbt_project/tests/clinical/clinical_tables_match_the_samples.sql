select
    file,
    'no row (such as "' || min(name) || '") names a sample or a donor of the release (such as "'
    || (select min(sheet.sample_id) from {{ ref('listed_samples') }} as sheet)
    || '"). Use the same names, or give their column as the option `sample` or `donor`.'
        as problem
from {{ ref('clinical_samples') }}
group by file
having count(sample_id) = 0
