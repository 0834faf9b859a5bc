{{ written_by(ref('fit_cancer_gene_comparisons')) }}
