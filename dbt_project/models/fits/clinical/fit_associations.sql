-- Tests each subtype's drivers against each other and against survival.
{{ fit(
    'co-occurrence and survival',
    function='clinical.associations.associate_drivers',
    needs='genomes',
    reads=[
        ref('samples'),
        ref('sample_assays'),
        ref('sample_scopes'),
        ref('scope_genes'),
        ref('gene_alterations'),
        ref('gene_loci'),
        ref('fusions'),
        ref('altered_drivers'),
        ref('outcomes'),
    ],
) }}
