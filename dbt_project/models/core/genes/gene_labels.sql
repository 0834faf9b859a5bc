with labels as (
    select
        replace(role, 'genes.', '') as label_set,
        gene_id,
        tier,
        reason,
        -- A cohort votes once, however many rows it has for the gene.
        coalesce(cohort, 'row ' || row_number() over ()) as voter,
        regexp_matches(cancer_role, 'oncogene|\b(og|act|activating|gof)\b') as says_oncogene,
        regexp_matches(cancer_role, 'suppressor|\b(tsg|lof)\b') as says_suppressor,
        count(cancer_role) over (partition by role) > 0 as has_roles
    from {{ ref('matched_labels') }}
),

votes as (
    select
        label_set,
        gene_id,
        has_roles,
        min(tier) as tier,
        count(distinct voter) filter (where says_oncogene) as for_oncogene,
        count(distinct voter) filter (where says_suppressor) as for_suppressor
    from labels
    where reason is null
    group by label_set, gene_id, has_roles
)

-- A tie gives both roles, as the census's "oncogene, TSG" does.
select
    label_set,
    gene_id,
    tier,
    case when has_roles then for_oncogene >= greatest(for_suppressor, 1) end as is_oncogene,
    case when has_roles then for_suppressor >= greatest(for_oncogene, 1) end
        as is_tumour_suppressor
from votes
