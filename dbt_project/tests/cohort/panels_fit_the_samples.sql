-- Where most calls lie outside their samples' panel, the file is of another panel or build.
{% set min_calls = 10 %}

with samples as (
    select * from {{ ref('samples') }}
),

files as (
    select
        panel,
        min(file) as file
    from {{ source('raw', 'panel_rows') }}
    group by panel
),

listed as (
    select
        files.*,
        files.panel in (select genes.panel from {{ ref('listed_panel_genes') }} as genes)
            as has_genes
    from files
),

calls as (
    select
        samples.panel,
        {{ is_profiled('samples', 'calls.gene_id') }} as is_on_panel
    from {{ ref('mutation_genes') }} as calls
    inner join samples on calls.sample_id = samples.sample_id
    where samples.coverage = 'panel'
)

select
    file,
    'the panel covers no gene of `annotation`. Is it of another genome build?' as problem
from listed
where not has_genes

union all

select
    min(file) as file,
    if(
        count(*) > 1,
        'nothing says which sample had which panel. Give the sheet a column `panel`, or add '
        || '`genomes.panel_matrix`.',
        'most calls lie outside this panel, in every subtype. Check its genes or its genome '
        || 'build, or say which samples had it in the sheet''s column `panel`.'
    ) as problem
from listed
where has_genes
having
    count(*) > 0
    and 'panel' not in (select samples.coverage from samples)
    and (select count(sheet.panel) from {{ ref('listed_samples') }} as sheet) = 0

union all

select
    listed.file,
    format(
        'only {} of the {} coding calls of the samples on panel "{}" lie in its genes. Is this '
        || 'another panel''s file, or of another genome build?',
        count(*) filter (where calls.is_on_panel), count(*), listed.panel
    ) as problem
from calls
inner join listed on calls.panel = listed.panel
group by listed.file, listed.panel
having count(*) >= {{ min_calls }} and avg(calls.is_on_panel::integer) < 0.5
