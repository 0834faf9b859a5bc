with genes as (
    select
        genes.*,
        coalesce(genes.combined_probability, genes.probability) as best,
        later.gene_id is not null as is_later
    from {{ ref('cancer_genes') }} as genes
    left join {{ ref('gene_labels') }} as later
        on genes.gene_id = later.gene_id and later.label_set = 'later_labels'
),

unlabelled as (
    select
        *,
        row_number() over (order by publications desc, gene_id asc) as by_publications,
        count(*) filter (is_candidate) over () as n_genes
    from genes
    where not is_known
),

lists as (
    select
        n_genes,
        bool_or(is_later) as has_later,
        unnest(['candidates', 'most_published', 'chance']) as list,
        unnest([
            count(*) filter (is_later and is_candidate),
            case
                when count(publications) > 0
                    then count(*) filter (is_later and by_publications <= n_genes)
            end,
            n_genes * avg(is_later::integer)
        ]) as n_later
    from unlabelled
    where n_genes > 0
    group by n_genes
),

reached as (
    select avg(is_known::integer) as known_share
    from genes
    where exceeds_baseline and best >= (select min(g.best) filter (g.is_candidate) from genes as g)
)

select
    lists.list,
    lists.n_genes,
    case when lists.has_later then lists.n_later end as n_later_listed,
    n_later_listed / lists.n_genes as later_share,
    case when lists.list = 'candidates' then reached.known_share end as precision
from lists
cross join reached
where lists.n_later is not null
order by lists.list
