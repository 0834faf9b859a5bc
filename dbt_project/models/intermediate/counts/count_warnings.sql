select distinct
    'screens.read_counts' as role,
    coalesce(replicate, screen) as subject,
    case
        when level = 'screen' then 'screens left out, since no replicate passes'
        when passes then 'replicates that are a little closer to another line than to their own'
        when closer_to is not null
            then 'replicates left out as swapped: check which labels of their lines are right'
        else 'replicates left out: ' || reason
    end as warning
from {{ ref('screen_quality') }}
where closer_to is not null or not passes
