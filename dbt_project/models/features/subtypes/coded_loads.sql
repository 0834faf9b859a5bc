select
    {{ sector_code('loads.sector') }} as sector_code,
    samples.sample_index,
    windows.window_index as column_index,
    loads.mutations::float as value
from {{ ref('window_loads') }} as loads
inner join {{ ref('sample_axis') }} as samples on loads.sample_id = samples.sample_id
inner join {{ ref('study_windows') }} as windows
    on loads.chrom = windows.chrom and loads.window_start = windows.start_pos
