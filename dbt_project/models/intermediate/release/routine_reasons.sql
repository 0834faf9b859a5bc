{#- Every source of gene data has some names that HGNC has dropped or never had. Past this share of
    a role's rows, the likelier cause is a wrong column, species or kind of ID. -#}
{% set unmatched_share = 0.25 %}

with expected (role, reason) as (
    values
    -- Any role
    ('%', 'repeated row'),
    ('%', 'total, note or repeated header'),
    ('%', 'total or note'),
    ('%', 'a further header row'),
    ('%', 'on an unplaced or unknown contig'),
    -- Genes
    ('gene_names', 'withdrawn entry'),
    ('gene_names', 'repeated entry'),
    ('genes.%', 'a gene with itself'),
    ('genes.%', 'repeated interaction'),
    ('genes.%', 'not a human gene'),
    ('genes.%', 'not human to human'),
    ('genes.%', 'not a physical interaction'),
    ('genes.%', 'not a gene, a transcript or an exon'),
    ('genes.%', 'not within tier %'),
    ('genes.%', 'every property is missing'),
    ('genes.%', 'Y copy of a pseudoautosomal gene'),
    ('gene%', 'lower-case name among human symbols: a gene of a pathogen'),
    ('%', 'gene paired with itself'),
    -- Screens
    ('screens.%', 'gene with no value%'),
    ('screens.%', 'gene repeated with the same values%'),
    ('screens.%', 'guide repeated with the same values%'),
    ('screens.read_counts', 'guide repeated with the same counts%'),
    ('screens.%', 'guide marked as unused%'),
    ('screens.%', 'listed before'),
    ('screens.%', 'line not in the primary dataset%'),
    ('screens.%', 'plasmid, or replicate of no line%'),
    ('screens.%', 'replicate that fails QC%'),
    ('screens.%', 'screen that fails QC%'),
    ('screens.%', 'screen marked as excluded%'),
    ('screens.%', 'screen of the second dataset%'),
    ('screens.%', 'screen of a library other than KY%'),
    ('screens.%', 'KY screen, where second_crispr names a file of its own%'),
    ('screens.%', 'drug-treated screen%'),
    ('screens.%', 'summary, not a line%'),
    ('screens.%', '%s default omics profile%'),
    ('screens.mutations', 'silent change'),
    ('screens.drug_response', 'no value'),
    ('screens.drug_response', 'line that fails STR profiling'),
    ('screens.drug%', 'target that is not one gene%'),
    -- Genomes
    ('genomes.%', 'not a gene, transcript, exon or CDS'),
    ('genomes.%', 'describes a whole chromosome or scaffold'),
    ('genomes.%', 'the band has no name'),
    ('genomes.samples', 'the row is a normal%s (status 0)'),
    ('genomes.%', 'the row repeats an earlier one'),
    -- Alterations
    ('genomes.%', 'the sample is a normal'),
    ('genomes.fusions', 'the caller has low confidence in the fusion, or does not report it'),
    ('genomes.fusions', 'a read-through, an event within one gene, %'),
    ('genomes.fusions', 'the rearrangement is germline'),
    ('genomes.structural_variants', 'the second breakend of a junction that is counted once'),
    ('genomes.structural_variants', 'the structural variant failed a filter'),
    ('genomes.structural_variants', 'the structural variant is not somatic'),
    ('genomes.structural_variants', 'no tumour in the file carries the structural variant'),
    -- Calls
    ('genomes.mutations', 'synonymous, start-retained or stop-retained'),
    ('genomes.mutations', 'common in the population (max_population_af)'),
    ('genomes.mutations', 'FILTER is neither PASS nor missing'),
    ('genomes.mutations', 'the call has no FILTER, and another row of the sample rejects it'),
    ('genomes.mutations', '%status is germline, or otherwise not somatic'),
    ('genomes.mutations', 'germline, or also in the genotype of the matched normal'),
    ('genomes.mutations', 'the call repeats another of the same sample'),
    ('genomes.mutations', 'the allele is symbolic or a breakend'),
    ('genomes.mutations', 'no tumour in the file carries the allele'),
    ('genomes.mutations', 'the record has no ALT allele')
),

expected_of_a_few (role, reason) as (
    values
    ('%', 'gene not in HGNC%'),
    ('%', '%several genes%'),
    ('%', 'another % is a more trusted match for the gene%'),
    ('%', 'another row names the gene better%'),
    ('%', 'gene also held under a more trusted name%'),
    ('%', 'several loci match the gene equally'),
    ('screens.read_counts', 'guide with too few reads in its reference')
)

select
    role,
    reason,
    null::double as max_share
from expected
union all
select
    role,
    reason,
    {{ unmatched_share }}::double as max_share
from expected_of_a_few
