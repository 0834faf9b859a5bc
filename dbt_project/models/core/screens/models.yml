models:
  - name: models
    description: One row per cell line that the models file describes or a screens file measures.
    data_tests: [{grain: {arguments: {columns: [model_id]}}}]
    columns:
      - {name: model_id, description: '{{ doc("model_id") }}'}
      - {name: name, description: "The line's name, else its ID. Names can repeat."}
      - {name: lineage, description: Tissue lineage as the models file spells it.}
      - {name: patient_id, description: The donor. Lines from one patient share it.}
      - {name: ccle_name, description: "Name in CCLE and DEMETER2, such as A673_BONE."}
      - {name: growth_pattern, description: "How the line grows, such as adherent or suspension."}
      - {name: is_screened, description: Whether a CRISPR or RNAi file holds the line.}
      - {name: is_own, description: Whether read_counts holds the line.}
