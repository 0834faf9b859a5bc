models:
  - name: assays
    description: >
      One row per subtype and assay that the sheet or the panel matrix names, with the genes that
      those samples are taken to have been sequenced for.
    columns:
      - {name: subtype, data_type: varchar, description: '{{ doc("subtype") }}'}
      - name: named_assay
        data_type: varchar
        description: The panel or other assay that the inputs name. NULL where they name none.
      - {name: n_samples, data_type: bigint, description: The number of the subtype's samples that had this assay.}
      - name: n_genes
        data_type: bigint
        description: >
          The genes with a coding call, in all samples of the named assay or, where none is named,
          in these samples.
      - name: spread
        data_type: double
        description: >
          The number of mutated genes, divided by the number that exomes with as many calls would
          reach by chance. It is about 0.9 for exomes, and below 0.65 shows a panel.
      - name: panel
        data_type: varchar
        description: >
          The gene panel that these samples are taken to have had. NULL for exomes and genomes.
      - name: coverage
        data_type: varchar
        description: >
          Which genes these samples were profiled for, in the words of `samples.coverage`.
