version: 2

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

  - name: gene_effects
    description: One row per measured dataset, gene and cell line.
    columns:
      - {name: dataset, description: "primary, second_crispr or rnai."}
      - {name: gene_id, description: '{{ doc("gene_id") }}'}
      - {name: model_id, description: '{{ doc("model_id") }}'}
      - name: effect
        description: >-
          Effect of losing the gene, on the input's scale; negative is depletion. The median, where
          a line has several screens.

  - name: guide_map
    description: One row per used guide and gene that it targets.
    data_tests: [{grain: {arguments: {columns: [guide, gene_id]}}}]
    columns:
      - {name: guide, description: The guide's sequence or name.}
      - {name: gene_id, description: '{{ doc("gene_id") }}'}
      - name: n_alignments
        description: The guide's alignments as the map states them, else as many as it lists.
      - name: total_alignments
        description: The guide's alignments over the whole map; 1 for a guide with one target.

  - name: guide_effects
    description: One row per measured guide and cell line.
    columns:
      - {name: guide, description: The guide's sequence or name; joins to core.guide_map.}
      - {name: model_id, description: '{{ doc("model_id") }}'}
      - {name: lfc, description: Median log fold change of the line's replicates that pass QC.}

  - name: model_features
    description: One row per measured kind, gene and cell line, whether screened or not.
    columns:
      - {name: kind, description: "expression, copy_number or mutation."}
      - {name: gene_id, description: '{{ doc("gene_id") }}'}
      - {name: model_id, description: '{{ doc("model_id") }}'}
      - name: value
        description: >-
          On the input's scale. For mutations 0 is wild type and above 0 is mutated; the largest,
          where several files give one.

  - name: control_genes
    description: One row per gene and list of control genes that holds it.
    data_tests: [{grain: {arguments: {columns: [gene_id, control]}}}]
    columns:
      - {name: gene_id, description: '{{ doc("gene_id") }}'}
      - {name: control, description: common_essential or nonessential.}
