with first_network as (
    select
        gene_id_1,
        gene_id_2
    from {{ ref('network_edges') }}
    qualify network_order = min(network_order) over ()
),

partners as (
    select
        gene_id,
        partner_id
    from {{ ref('related_genes') }}
    union
    select
        unnest([gene_id_1, gene_id_2]) as gene_id,
        unnest([gene_id_2, gene_id_1]) as partner_id
    from first_network
    where not exists (select 1 from {{ ref('related_genes') }})
)

select
    partners.gene_id,
    partners.partner_id
from partners
inner join {{ ref('effect_profiles') }} as profiles on partners.gene_id = profiles.gene_id
where profiles.dataset = 'primary'
order by all
