-- Grouping millions of calls by their five columns would spill to disk. Their hashes fit in
-- memory, and the few calls that share one are then compared in full.
with calls as ({{ screened_calls() }})

select call_hash
from calls
where sample_id is not null
group by call_hash
having count(*) > 1
