{{ config(materialized='view') }}

-- Screened lines come first along the lists.
select
    kind,
    source,
    gene_id,
    list_slice(measurements, 1, (select count(*) from {{ ref('model_axis') }})) as measurements
from {{ ref('omics_measurements') }}
