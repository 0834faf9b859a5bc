models:
  - name: chromosomes
    description: One row per chromosome of the manifest's build.
    data_tests: [{grain: {arguments: {columns: [chrom]}}}]
    columns:
      - {name: chrom, data_type: varchar, description: '{{ doc("chrom") }}'}
      - {name: length, data_type: integer, description: Number of bases.}
      - name: is_autosome
        data_type: boolean
        description: "True for 1 to 22, the chromosomes that models use."
