-- Measures the accuracy of the cancer-gene models.
{{ fit(
    'cancer genes, evaluation',
    function='cancer_genes.findings.run_evaluation',
    needs='genes',
    reads=[
        ref('cancer_gene_predictions'),
        ref('cancer_gene_classes'),
        ref('gene_labels'),
        ref('gene_study_bins'),
        ref('cancer_gene_roles'),
    ],
    settings=['genes.specificity'],
) }}
