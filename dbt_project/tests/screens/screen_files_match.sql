with file_lines as (
    select * from {{ ref('screen_file_lines') }}
),

file_genes as (
    select
        role,
        file,
        gene_id,
        gene_label
    from {{ ref('matrix_gene_matches') }}
    union all
    select
        role,
        file,
        gene_id,
        gene_label
    from {{ ref('guide_map_rows') }}
    union all
    select
        'screens.read_counts' as role,
        file,
        gene_id,
        gene_label
    from {{ ref('counted_guides') }}
    union all
    select
        role,
        file,
        gene_id,
        example as gene_label
    from {{ ref('line_mutation_calls') }}
    union all
    select
        role,
        file,
        gene_id,
        example as gene_label
    from {{ ref('screen_gene_lists') }}
),

hgnc_matches as (
    select gene_id from {{ ref('screen_gene_matches') }}
    where in_hgnc
),

primary_genes as (
    select gene_id from file_genes
    where role = 'screens.gene_effect'
),

checks as (
    select
        file,
        gene_label as example,
        gene_id in (select hgnc_matches.gene_id from hgnc_matches)
        or (
            role != 'screens.gene_effect'
            and gene_id in (select primary_genes.gene_id from primary_genes)
        ) as is_matched,
        'none of its genes is in gene_names (one is {}). Use human symbols or IDs' as template
    from file_genes
    union all
    select
        file,
        line_label as example,
        in_models or in_gene_effect as is_matched,
        case
            when role = 'screens.guide_lfc'
                then
                    'none of its replicates leads to a line of gene_effect or models (one is {}). '
                    || 'Name the replicate_map of the same release, and put guides in rows'
            else
                'none of its cell lines is in gene_effect or models (one is {}). Use the same '
                || 'names, or a models file that maps them'
        end as template
    from file_lines
    union all
    select
        file,
        line_label as example,
        reason is null as is_matched,
        'every replicate is a plasmid, is excluded or fails QC (one is {}). Check replicate_map'
            as template
    from file_lines
    where role = 'screens.guide_lfc' and (in_models or in_gene_effect)
    union all
    select
        file,
        line_label as example,
        reason is null as is_matched,
        'each of its screens is excluded or of no known line (one is {}). Give DepMap''s '
        || 'ScreenSequenceMap as replicate_map' as template
    from file_lines
    where role in ('screens.gene_effect', 'screens.second_crispr')
    qualify bool_and(is_one_of_several) over (partition by role)
    union all
    select
        file,
        line_label as example,
        in_models or model_id in (select file_lines.model_id from file_lines) as is_matched,
        'none of its cell lines is in another file (one is {}). Use the same names' as template
    from {{ ref('confounder_rows') }}
    where file is not null
    union all
    select
        file,
        model_id as example,
        model_id in (select file_lines.model_id from file_lines) as is_matched,
        'none of its cell lines is in another file (one is {}). Use the same names' as template
    from {{ source('raw', 'cell_lines') }}
    union all
    select
        file,
        guide as example,
        reason is null and guide in (
            select lfcs.guide from {{ source('raw', 'guide_lfcs') }} as lfcs
        ) as is_matched,
        'none of its used guides is in guide_lfc (one is {}). Is it for another library?'
            as template
    from {{ ref('guide_map_rows') }}
    where exists (select 1 from {{ source('raw', 'guide_lfcs') }})
)

select
    file,
    format(template, coalesce(min(nullif(example, '')), 'blank')) as problem
from checks
group by file, template
having bool_or(is_matched) is not true
