models:
  - name: cancer_gene_classes
    description: One row per protein-coding gene, with what `labels` says of it.
    columns:
      - {name: gene_id, description: '{{ doc("gene_id") }}'}
      - {name: symbol, description: '{{ doc("symbol") }}'}
      - {name: is_known, description: Whether it is a labelled cancer gene.}
      - {name: is_oncogene, description: Whether it is a labelled oncogene.}
      - {name: is_tumour_suppressor, description: Whether it is a labelled tumour suppressor.}
