with measured as (
    select
        guides.gene_id,
        guides.guide
    from {{ ref('guide_map') }} as guides
    inner join {{ ref('guide_profiles') }} as profiles on guides.guide = profiles.guide
)

select
    one.gene_id,
    one.guide as guide_1,
    other.guide as guide_2
from measured as one
inner join measured as other on one.gene_id = other.gene_id and one.guide < other.guide
