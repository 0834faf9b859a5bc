-- The target must be amplified or deeply deleted in this many of the subtype's donors.
{% set min_donors = 5 %}
-- Genes with this share of the leading gene's donors cannot be told from it.
{% set tied_share = 0.95 %}
-- Among more such genes, the leading one is too often a bystander.
{% set max_tied = 3 %}
-- Genes with this share are named beside it.
{% set near_share = 0.9 %}
-- A driver of another subtype is preferred to the leading gene if it has this share of its donors.
{% set driver_share = 0.8 %}
-- With more of its donors truncated, a driver is one that tumours lose rather than gain.
{% set truncating_share = 0.25 %}

with drivers as (
    select
        gene_id,
        list(subtype) as subtypes,
        weighted_avg(truncating_share, n_mutated) >= {{ truncating_share }} as is_lost
    from {{ ref('mutated_genes') }}
    where is_driver
    group by gene_id
),

-- Events of different subtypes have different ends, so the whole cohort shows best what they share.
members as (
    select
        members.*,
        if(members.kind = 'gain', own.n_amplified, own.n_deleted) as n_own,
        if(members.kind = 'gain', whole.n_amplified, whole.n_deleted) as n_whole,
        max(n_whole) over (
            partition by members.subtype, members.kind, members.chrom, members.summit
        ) as n_leading,
        members.kind = 'loss' and {{ is_long_gene('loci') }} as may_be_fragile,
        -- An older annotation calls some genes coding that HGNC does not know, or knows are not.
        coalesce(genes.is_protein_coding, not exists (
            select 1 from {{ ref('genes') }} as known
            where known.is_protein_coding
        )) as is_coding,
        drivers.gene_id is not null
        and coalesce(drivers.is_lost = (members.kind = 'loss'), true) as is_fitting_driver,
        is_fitting_driver and list_contains(drivers.subtypes, members.subtype) as is_own_driver
    from {{ ref('peak_genes') }} as members
    inner join {{ ref('gene_loci') }} as loci on members.gene_id = loci.gene_id
    left join {{ ref('genes') }} as genes on members.gene_id = genes.gene_id
    left join drivers on members.gene_id = drivers.gene_id
    left join {{ ref('alteration_counts') }} as own
        on members.subtype = own.subtype and members.gene_id = own.gene_id
    left join {{ ref('alteration_counts') }} as whole
        on members.gene_id = whole.gene_id and whole.subtype = 'all'
),

candidates as (
    select
        *,
        case
            when is_own_driver then 1
            when is_fitting_driver and n_whole >= {{ driver_share }} * n_leading then 2
            when n_whole >= {{ near_share }} * n_leading then 3
        end as tier,
        tier < 3 or n_whole >= {{ tied_share }} * n_leading as is_tied
    from members
    where is_coding and tier is not null
    qualify tier = min(tier) over (partition by subtype, kind, chrom, summit)
),

ranked as (
    select
        *,
        row_number() over (
            partition by subtype, kind, chrom, summit
            order by
                is_tied desc,
                n_whole + coalesce(n_own, 0) desc,
                n_own desc,
                distance asc,
                gene_id asc
        ) as place
    from candidates
)

select
    subtype,
    kind,
    chrom,
    summit,
    arg_min(gene_id, place) as target_id,
    arg_min(symbol, place) as target,
    string_agg(symbol, ', ' order by place) filter (where place > 1) as other_candidates,
    tier < 3 as is_mutated_driver
from ranked
group by subtype, kind, chrom, summit, tier
having
    (tier = 1 or bool_or(place = 1 and n_own >= {{ min_donors }}))
    and (tier < 3 or (count_if(is_tied) <= {{ max_tied }} and not bool_or(may_be_fragile)))
order by subtype, kind, chrom, summit
