models:
  - name: cancer_genes
    description: One row per protein-coding gene, scored by models that never saw its label.
    data_tests: [{grain: {arguments: {columns: [gene_id]}}}]
    columns:
      - {name: gene_id, description: '{{ doc("gene_id") }}'}
      - {name: symbol, description: '{{ doc("symbol") }}'}
      - {name: probability, description: "The probability that it is a cancer gene, from the `full` model."}
      - {name: percentile, description: "Its place among all genes by probability, from 0 to 1."}
      - {name: is_known, description: Whether it is in `labels`.}
      - name: is_candidate
        description: "Whether it is not known and is above the threshold. No gene is, if the model does not beat chance."
      - name: top_feature
        description: The feature that raises its probability most. `cancer_gene_contributions` has the rest.
      - name: oncogene_probability
        description: "If it is a cancer gene, the chance that it is an oncogene rather than a tumour suppressor."
      - name: leaning
        description: "`oncogene` or `tumour_suppressor` where that role has a chance of 0.6 or more, else `unclear`."
      - {name: publications, description: The number of papers on it. Never a feature.}
      - {name: study_bin, description: "Its bin by publication count, from 1 (least studied) to 50."}
      - name: matched_percentile
        description: "Its place by probability among the equally studied genes of its bin, from 0 to 1."
      - {name: paper_probability, description: The probability from the `paper` model.}
      - {name: fold, description: '{{ doc("cancer_gene_fold") }}'}
