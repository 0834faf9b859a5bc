models:
  - name: chromosomes
    description: One row per chromosome of the manifest's build.
    data_tests: [{grain: {arguments: {columns: [chrom]}}}]
    columns:
      - {name: chrom, description: '{{ doc("chrom") }}'}
      - {name: length, description: Number of bases.}
      - {name: is_autosome, description: "True for 1 to 22, the chromosomes that models use."}
