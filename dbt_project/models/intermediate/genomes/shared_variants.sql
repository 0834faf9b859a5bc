-- Nearly every variant is seen once. Finding the rest by hash spares grouping millions of strings.
with calls as (
    {{ calls_with_silent() }}
)

select
    variant,
    count(*) as n_carriers
from calls
group by variant
having count(*) > 1
