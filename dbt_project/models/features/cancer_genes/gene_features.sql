{{ config(materialized='view') }}

select
    properties.gene_id,
    properties.source || ': ' || properties.property as feature,
    properties.property_group as feature_group,
    properties.value,
    properties.category
from {{ ref('gene_properties') }} as properties
inner join {{ ref('coding_genes') }} as genes on properties.gene_id = genes.gene_id
