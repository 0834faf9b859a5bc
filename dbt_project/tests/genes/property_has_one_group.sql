-- depends_on: {{ ref('property_columns') }}
select
    file,
    'the manifest puts the column ''' || property || ''' in two groups, ' || min(property_group)
    || ' and ' || max(property_group) || '. Part the entries with `columns` or `exclude`' as problem
from {{ source('raw', 'property_columns') }}
where kind != 'identifier'
group by file, property
having min(property_group) != max(property_group)
