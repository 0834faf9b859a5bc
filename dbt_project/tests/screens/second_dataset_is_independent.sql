-- Agreement of a dataset with itself would pass for replication.

-- Genes that hardly vary hold mostly noise, which only a reanalysis of the same reads shares.
{% set max_shared_noise = 0.6 %}
-- Fewer genes or lines than this give too rough a correlation to refuse a file on.
{% set min_genes = 100 %}
{% set min_lines = 5 %}
-- More genes than this add time but no certainty.
{% set max_genes = 1000 %}
-- A combined dataset shows its source clearly only in the lines that nobody else screened.
{% set max_share_of_lines = 0.2 %}

with second_genes as (
    select
        gene_id,
        effects
    from {{ ref('effect_profiles') }}
    where dataset = 'second_crispr'
),

sampled as (
    select
        primary_genes.gene_id,
        primary_genes.effects as firsts,
        second_genes.effects as seconds,
        list_var_samp(primary_genes.effects) as spread
    from {{ ref('effect_profiles') }} as primary_genes
    inner join second_genes on primary_genes.gene_id = second_genes.gene_id
    where primary_genes.dataset = 'primary'
    order by md5(primary_genes.gene_id)
    limit {{ max_genes }}
),

cells as (
    select
        gene_id,
        spread <= median(spread) over () as is_quiet,
        generate_subscripts(firsts, 1) as place,
        unnest(firsts) as first_effect,
        unnest(seconds) as second_effect
    from sampled
),

centred as (
    select
        *,
        first_effect - avg(first_effect) over one_gene as first_noise,
        second_effect - avg(second_effect) over one_gene as second_noise
    from cells
    where first_effect is not null and second_effect is not null
    window one_gene as (partition by gene_id)
),

shared_lines as (
    select
        count(*) filter (where is_quiet) as n_quiet,
        nullif(corr(first_noise, second_noise) filter (where is_quiet), 'nan') as shared_noise,
        -- Equal, but for rounding to three decimals.
        count(distinct first_effect) > 2 and max(abs(first_effect - second_effect)) < 6e-4
            as is_copy,
        count(*) over () as n_lines
    from centred
    group by place
),

counted as (
    select
        count(*) as n_shared,
        count(*) filter (
            where is_copy or (
                n_quiet >= {{ min_genes }} and n_lines >= {{ min_lines }}
                and shared_noise > {{ max_shared_noise }}
            )
        ) as n_same
    from shared_lines
),

files as (
    select
        min(file) filter (where dataset = 'primary') as primary_file,
        min(file) filter (where dataset = 'second_crispr') as second_file,
        bool_or(library = 'KY' or line_label like 'SIDM%')
        filter (where dataset = 'second_crispr') as has_sanger_labels
    from {{ ref('screen_file_lines') }}
    where reason is null
)

select
    files.second_file as file,
    case
        when
            regexp_matches(lower(parse_filename(files.primary_file)), '^crispr_?gene_?effect')
            and (
                files.has_sanger_labels
                -- Project Score's own download is called gene_effect.csv.
                or regexp_matches(lower(files.second_file), 'score|sanger|(^|/)(ky|gene_effect\.)')
            )
            then
                format('it is Project Score, whose screens {} already contains', files.primary_file)
        when counted.n_same > {{ max_share_of_lines }} * counted.n_shared
            then format(
                'it holds the same measurements as {} in {} of the {} lines that they share',
                files.primary_file, counted.n_same, counted.n_shared
            )
    end
    || ', so their agreement would mean nothing. Leave second_crispr out, or give '
    || 'ScreenGeneEffect.csv as gene_effect, which is split by library' as problem
from files
cross join counted
where problem is not null
