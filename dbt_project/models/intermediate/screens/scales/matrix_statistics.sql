with genes as (
    select
        * exclude (profile),
        list_median(profile) as level,
        list_stddev_samp(profile) as spread,
        list_count(profile) > 2 and abs(list_avg(profile)) < 0.01 * spread as is_centred
    from {{ ref('matrix_samples') }}
),

ranked as (
    select
        *,
        rank() over (partition by dataset, is_essential is null order by level desc)
        + (count(*) over (partition by dataset, is_essential is null, level) - 1) / 2 as place
    from genes
),

by_gene as (
    select
        role,
        dataset,
        kind,
        count(*) filter (where is_random) as n_genes,
        count(*) filter (where is_essential) as n_essentials,
        count(*) filter (where not is_essential) as n_nonessentials,
        least(n_essentials, n_nonessentials) as n_controls,
        string_agg(distinct source, ' and ' order by source) as controls,
        -- Mann and Whitney's share of pairs in which the essential gene is the lower.
        (sum(place) filter (where is_essential) - n_essentials * (n_essentials + 1) / 2)
        / nullif(n_essentials * n_nonessentials, 0) as control_auroc,
        count(*) filter (where is_centred) > greatest(4, 0.9 * count(*) filter (where spread > 0))
            as is_centred
    from ranked
    group by role, dataset, kind
),

cells as (
    select
        dataset,
        unnest(profile) as value
    from {{ ref('matrix_samples') }}
    where is_random
),

by_cell as (
    select
        dataset,
        min(value) as lowest,
        max(value) as highest,
        quantile_cont(value, [0.01, 0.25, 0.5, 0.75, 0.99]) as quantiles,
        bool_and(value = round(value)) as is_whole
    from cells
    group by dataset
),

by_line as (
    select
        dataset,
        min(usual_zero) as zero,
        min(usual_gap) as gap,
        count(*) filter (where is_odd) as n_odd_lines,
        n_odd_lines >= greatest(1, 0.1 * count(*) filter (where has_controls)) as is_uneven
    from {{ ref('matrix_line_levels') }}
    group by dataset
)

select
    by_gene.*,
    by_line.zero,
    by_line.gap,
    by_line.n_odd_lines,
    by_line.is_uneven,
    by_cell.lowest,
    by_cell.highest,
    by_cell.is_whole,
    {% for name in ['p01', 'p25', 'p50', 'p75', 'p99'] %}
        by_cell.quantiles[{{ loop.index }}] as {{ name }},
    {% endfor %}
    by_gene.n_controls >= {{ fewest_controls() }} and by_line.gap is not null as has_controls,
    by_gene.dataset not in ('expression', 'copy_number') as is_effect
from by_gene
inner join by_cell on by_gene.dataset = by_cell.dataset
inner join by_line on by_gene.dataset = by_line.dataset
