select * from {{ ref('call_warnings') }}
order by role desc, warning, subject
