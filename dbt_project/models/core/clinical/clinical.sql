{{ config(meta={'rows_from': ['sample_attributes']}) }}

select
    samples.sample_id,
    samples.donor_id,
    attributes.attribute,
    attributes.value,
    attributes.number
from {{ ref('sample_attributes') }} as attributes
inner join {{ ref('samples') }} as samples on attributes.sample_id = samples.sample_id
where attributes.is_agreed
order by attributes.attribute, samples.sample_id
