with samples as (
    select * from {{ ref('samples') }}
),

off_panel as (
    select distinct
        samples.panel,
        calls.symbol
    from {{ ref('mutation_genes') }} as calls
    inner join samples on calls.sample_id = samples.sample_id
    where samples.coverage = 'panel' and not {{ is_profiled('samples', 'calls.gene_id') }}
)

select
    'genomes.samples' as role,
    string_agg(sample_id, ' = ' order by sample_id) as subject,
    'samples of several donors that share most of their calls, and count as one donor' as warning
from samples
group by donor_id
having count(distinct listed_donor_id) > 1

union all

select distinct
    'genomes.panels' as role,
    coalesce(named_assay, subtype, 'samples without a subtype') as subject,
    if(
        named_assay is null,
        'subtypes whose calls lie in so few genes that they are taken for a gene panel. Give its '
        || 'genes in `genomes.panels`, or write `exome` in the sheet''s column `panel`',
        'panels without a list of genes. Give their files in `genomes.panels`, or the share of a '
        || 'gene that is not mutated on each of them may be NULL'
    ) as warning
from {{ ref('assays') }}
where coverage = 'unknown panel'

union all

select distinct
    'genomes.panels' as role,
    panel as subject,
    'panels that no sample has. The sheet or the panel matrix must use this name' as warning
from {{ ref('listed_panel_genes') }}
where panel not in (select coalesce(samples.panel, '') from samples)

union all

select
    'genomes.panels' as role,
    format('{} ({})', gene_label, panel) as subject,
    'genes of a panel that neither `gene_names` nor `annotation` knows' as warning
from {{ ref('panel_labels') }}
where not is_recognised

union all

select
    'genomes.panels' as role,
    format('{} ({})', symbol, panel) as subject,
    'genes with calls in samples whose panel lacks them. Those calls count in no share or test'
        as warning
from off_panel
