select * from {{ ref('segment_faults') }}
