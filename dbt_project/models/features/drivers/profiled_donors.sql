with memberships as (
    select
        * exclude (subtype),
        unnest([subtype, 'all']) as subtype
    from {{ ref('cohort_samples') }}
),

donors as (
    select
        subtype,
        list_sort(list(distinct { 'coverage': coverage, 'panel': panel })) as assays
    from memberships
    where subtype is not null
    group by subtype, donor_id
),

-- Donors who had the same assays are judged once, so the work does not grow with their number.
alike as (
    select
        subtype,
        assays,
        count(*) as n_donors
    from donors
    group by subtype, assays
),

assays as (
    select
        *,
        unnest(assays).coverage as coverage,
        unnest(assays).panel as panel
    from alike
),

genes as (
    select gene_id from {{ ref('coding_parts') }}
    union
    select gene_id from {{ ref('mutation_genes') }}
    union
    select gene_id from {{ ref('panel_genes') }}
),

judged as (
    select
        assays.*,
        genes.gene_id,
        {{ is_profiled('assays', 'genes.gene_id') }} as is_profiled
    from assays
    cross join genes
),

verdicts as (
    select
        subtype,
        gene_id,
        n_donors,
        coalesce(bool_or(is_profiled), false) as is_known,
        not is_known and bool_or(is_profiled is null) as is_unknown,
        bool_or(is_profiled and coverage != 'unknown panel') as is_stated
    from judged
    group by subtype, gene_id, assays, n_donors
)

select
    subtype,
    gene_id,
    sum(n_donors * is_known::integer)::bigint as n_donors,
    sum(n_donors * is_unknown::integer)::bigint as n_unknown,
    -- To count only the panels that happen to have a call in the gene would overstate its share.
    coalesce(bool_or(is_stated), false) or (bool_or(is_known) and n_unknown = 0) as has_share
from verdicts
group by subtype, gene_id
