models:
  - name: window_kind_f1
    description: >-
      One row per window kind, sector, protocol, classifier, labelling, split and subtype: the
      sector study on other windows. Empty unless `settings.genomes.window_kinds` asks. Windows
      made of genes are run on exonic, intronic and genic only.
    data_tests:
      - grain: {arguments: {columns: [window_kind, sector, protocol, classifier, is_permuted, split, subtype]}}
    columns:
      - name: window_kind
        data_type: varchar
        description: >-
          `5kb`, `25kb`, `cytoband`, `gene`, `ten_genes` or `concatenated_genes`.
      - name: sector
        data_type: varchar
        description: '{{ doc("study_sector") }}'
      - name: protocol
        data_type: varchar
        description: '{{ doc("protocol") }}'
      - name: classifier
        data_type: varchar
        description: '{{ doc("classifier") }}'
      - name: is_permuted
        data_type: boolean
        description: '{{ doc("is_permuted") }}'
      - name: split
        data_type: integer
        description: '{{ doc("split") }}'
      - name: subtype
        data_type: varchar
        description: '{{ doc("subtype") }}'
      - name: f1
        data_type: double
        description: '{{ doc("f1") }}'
      - name: n_donors
        data_type: integer
        description: '{{ doc("subtype_donors") }}'
