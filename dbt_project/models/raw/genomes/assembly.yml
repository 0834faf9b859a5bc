sources:
  - name: raw
    tables:
      - name: assembly
        description: One row per chromosome of the manifest's build.
        columns:
          - {name: chrom, data_type: varchar}
          - {name: length, data_type: integer}
          - {name: is_autosome, data_type: boolean}
