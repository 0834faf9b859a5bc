models:
  - name: gene_control_f1
    description: >-
      One row per control, classifier, labelling, split and subtype: ordinary classifiers
      trained and tested on single samples. Empty unless `settings.genomes.gene_controls` asks.
    data_tests:
      - grain: {arguments: {columns: [control, classifier, is_permuted, split, subtype]}}
    columns:
      - name: control
        data_type: varchar
        description: >-
          What describes a sample: `allele` (variants that several donors carry), or per gene
          `gene_load`, `gene_mutated`, `gene_allele_fraction` (the highest) or `gene_impact`
          (the most severe).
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
