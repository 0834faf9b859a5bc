models:
  - name: models
    description: One row per cell line that the models file describes or a screens file measures.
    data_tests: [{grain: {arguments: {columns: [model_id]}}}]
    columns:
      - {name: model_id, data_type: varchar, description: '{{ doc("model_id") }}'}
      - name: name
        data_type: varchar
        description: "The line's name, else its ID. Names can repeat."
      - name: lineage
        data_type: varchar
        description: Tissue lineage as the models file spells it.
      - name: patient_id
        data_type: varchar
        description: The donor. Lines from one patient share it.
      - name: ccle_name
        data_type: varchar
        description: "Name in CCLE and DEMETER2, such as A673_BONE."
      - name: growth_pattern
        data_type: varchar
        description: "How the line grows, such as adherent or suspension."
      - name: is_screened
        data_type: boolean
        description: Whether a CRISPR or RNAi file holds the line.
      - {name: is_own, data_type: boolean, description: Whether read_counts holds the line.}
      - {name: disease, data_type: varchar, description: "The primary disease, such as Ewing Sarcoma."}
      - {name: subtype, data_type: varchar, description: "The subtype of that disease, as the models file spells it."}
      - {name: sanger_id, data_type: varchar, description: "The Sanger Institute's ID of the line, such as SIDM00105."}
      - {name: cosmic_id, data_type: varchar, description: COSMIC's ID of the line.}
