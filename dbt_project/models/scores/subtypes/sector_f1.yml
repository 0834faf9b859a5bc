models:
  - name: sector_f1
    description: >-
      One row per sector, protocol, classifier, labelling, split and subtype: how well mutation
      loads in that part of the autosomes tell the subtype from the others.
    data_tests:
      - grain: {arguments: {columns: [sector, protocol, classifier, is_permuted, split, subtype]}}
    columns:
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
