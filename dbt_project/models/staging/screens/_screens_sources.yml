version: 2

sources:
  - name: raw
    tables:
      - name: matrix_genes
        description: >-
          One row per gene of a gene-effect or omics matrix, with its values in the order of
          matrix_lines. A matrix whose labels do not show its orientation is here both ways round.
        columns:
          - {name: role, data_type: varchar}
          - {name: file, data_type: varchar}
          - {name: file_index, data_type: integer}
          - {name: lines_in_rows, data_type: boolean}
          - {name: gene_position, data_type: integer}
          - {name: gene_label, data_type: varchar}
          - {name: n_measured, data_type: integer}
          - {name: checksum, data_type: bigint}
          - {name: measurements, data_type: "float[]"}

      - name: matrix_lines
        description: >-
          One row per line, screen or replicate of a matrix; position is its place in the lists.
        columns:
          - {name: role, data_type: varchar}
          - {name: file, data_type: varchar}
          - {name: file_index, data_type: integer}
          - {name: lines_in_rows, data_type: boolean}
          - {name: position, data_type: integer}
          - {name: number_in_file, data_type: integer}
          - {name: line_label, data_type: varchar}

      - name: guide_lfcs
        description: >-
          One row per guide, with its log fold change in each replicate of matrix_lines.
        columns:
          - {name: guide, data_type: varchar}
          - {name: lfcs, data_type: "float[]"}

      - name: guide_alignments
        description: >-
          One row per row of the guide map.
        columns:
          - {name: role, data_type: varchar}
          - {name: file, data_type: varchar}
          - {name: guide, data_type: varchar}
          - {name: gene_label, data_type: varchar}
          - {name: alignment, data_type: varchar}
          - {name: n_alignments, data_type: integer}
          - {name: is_used, data_type: boolean}

      - name: replicates
        description: >-
          One row per replicate of the replicate or sequence map.
        columns:
          - {name: role, data_type: varchar}
          - {name: file, data_type: varchar}
          - {name: replicate_id, data_type: varchar}
          - {name: line_label, data_type: varchar}
          - {name: screen_id, data_type: varchar}
          - {name: library, data_type: varchar}
          - {name: passes_qc, data_type: boolean}

      - name: cell_lines
        description: >-
          One row per line of the models file.
        columns:
          - {name: role, data_type: varchar}
          - {name: file, data_type: varchar}
          - {name: model_id, data_type: varchar}
          - {name: name, data_type: varchar}
          - {name: stripped_name, data_type: varchar}
          - {name: ccle_name, data_type: varchar}
          - {name: sanger_id, data_type: varchar}
          - {name: lineage, data_type: varchar}
          - {name: patient_id, data_type: varchar}
          - {name: growth_pattern, data_type: varchar}

      - name: line_mutations
        description: >-
          One row per row of a long mutations file.
        columns:
          - {name: role, data_type: varchar}
          - {name: file, data_type: varchar}
          - {name: file_index, data_type: integer}
          - {name: line_label, data_type: varchar}
          - {name: gene_label, data_type: varchar}
          - {name: id_label, data_type: varchar}
          - {name: consequence, data_type: varchar}
          - {name: protein_change, data_type: varchar}
          - {name: is_hotspot, data_type: boolean}
          - {name: is_cosmic_hotspot, data_type: boolean}
          - {name: is_damaging, data_type: boolean}
          - {name: is_default, data_type: boolean}

      - name: line_confounders
        description: >-
          One row per line of the confounders file and confounder: a number or a category.
        columns:
          - {name: role, data_type: varchar}
          - {name: file, data_type: varchar}
          - {name: line, data_type: bigint}
          - {name: line_label, data_type: varchar}
          - {name: screen_id, data_type: varchar}
          - {name: library, data_type: varchar}
          - {name: passes_qc, data_type: boolean}
          - {name: confounder, data_type: varchar}
          - {name: number, data_type: double}
          - {name: category, data_type: varchar}

      - name: control_labels
        description: >-
          One row per row of the lists of common essential and nonessential genes.
        columns:
          - {name: role, data_type: varchar}
          - {name: file, data_type: varchar}
          - {name: gene_label, data_type: varchar}

      - name: related_labels
        description: >-
          One row per pair in the related_genes file.
        columns:
          - {name: role, data_type: varchar}
          - {name: file, data_type: varchar}
          - {name: gene_label_1, data_type: varchar}
          - {name: gene_label_2, data_type: varchar}
