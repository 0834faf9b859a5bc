models:
  - name: effect_summaries
    description: One row per screened gene, summarising its primary profile.

  - name: context_profiles
    description: One row per lineage or confounder, with its values along the model axis.

  - name: related_partners
    description: >-
      One row per screened gene and partner, from related_genes or else the first network.

  - name: sibling_guides
    description: One row per pair of one gene's measured guides.

  - name: confidence_features
    description: One row per screened gene, with the nine features as measured.

  - name: label_evidence
    description: One row per screened gene, with all that the label rules look at.

  - name: training_labels
    description: One row per screened gene, with the label that the rules give it.

  - name: confidence_gaps
    description: One row per screened gene and feature, with the reason that holds if it is NULL.
