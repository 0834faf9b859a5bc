version: 2

models:
  - name: model_axis
    description: One row per screened line, with its position (from 0) in every profile.
  - name: effect_profiles
    description: One row per dataset and gene, with its effects along model_axis.
    data_tests: [{grain: {arguments: {columns: [dataset, gene_id]}}}]
  - name: guide_profiles
    description: One row per used guide, with its median log fold changes along model_axis.
    data_tests: [{grain: {arguments: {columns: [guide]}}}]
  - name: omics_profiles
    description: One row per omics file (kind and source) and gene, with its values along model_axis.
    data_tests: [{grain: {arguments: {columns: [kind, source, gene_id]}}}]
  - name: model_confounders
    description: >-
      One row per line of the primary dataset and confounder that varies. A category is one 0 or 1
      confounder per level, such as growth_pattern=adherent.
  - name: related_genes
    description: One row per gene and partner in the related_genes file, in both directions.
  - name: screened_genes
    description: One row per gene that any file of the screens section measures or targets.
  - name: guide_gene_arms
    description: One row per gene whose guides all align to one chromosome arm.
