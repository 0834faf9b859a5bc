sources:
  - name: raw
    tables:
      - name: assembly
        description: One row per chromosome of the manifest's build.
        config:
          meta:
            written_by: [warehouse.readers.genomes.regions.read_gene_annotation]
        columns:
          - {name: chrom, data_type: varchar}
          - {name: length, data_type: integer}
          - {name: is_autosome, data_type: boolean}
