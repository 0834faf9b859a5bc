models:
  - name: cancer_gene_classes
    description: One row per protein-coding gene, with what `labels` says of it.
    columns:
      - {name: gene_id, description: '{{ doc("gene_id") }}'}
      - {name: symbol, description: '{{ doc("symbol") }}'}
      - {name: is_known, description: Whether it is a labelled cancer gene.}
      - {name: is_oncogene, description: Whether it is a labelled oncogene.}
      - {name: is_tumour_suppressor, description: Whether it is a labelled tumour suppressor.}
  - name: gene_study_bins
    description: One row per protein-coding gene, or none without `publications`.
    columns:
      - {name: gene_id, description: '{{ doc("gene_id") }}'}
      - {name: publications, description: The number of papers on it.}
      - {name: study_bin, description: "Its fiftieth of the genes by that number, from 1."}
  - name: gene_sets
    description: One row per set of two or more protein-coding genes, and member.
    columns:
      - {name: feature_group, description: '{{ doc("cancer_gene_feature_group") }}'}
      - {name: source, description: The collection that the set belongs to.}
      - {name: gene_set, description: The set's name.}
      - {name: gene_id, description: '{{ doc("gene_id") }}'}
  - name: gene_features
    description: One row per protein-coding gene and property that it has a value for.
    columns: &feature_columns
      - {name: gene_id, description: '{{ doc("gene_id") }}'}
      - {name: feature, description: '{{ doc("cancer_gene_feature") }}'}
      - {name: feature_group, description: '{{ doc("cancer_gene_feature_group") }}'}
      - {name: value, description: The value of a numeric feature.}
      - {name: category, description: The level of a categorical one.}
  - name: gene_extra_features
    description: One row per protein-coding gene and feature that only the `full` model has.
    columns: *feature_columns
