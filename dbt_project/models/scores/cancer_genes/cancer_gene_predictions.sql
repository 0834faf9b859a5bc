{{ written_by(
    ref('fit_paper_model'),
    ref('fit_full_model'),
    ref('fit_combined_model'),
    ref('fit_cancer_gene_baselines'),
) }}
