sources:
  - name: raw
    tables:
      - name: calls
        description: >
          One row per allele, tumour and row of a mutations file, spelled as in MAF. `fault` is why
          the file itself rules the call out, and `filter` is NULL where FILTER gives no verdict.
          `unlifted_position` is the position in the file, for a call that a chain has moved.
        columns:
          - {name: file_index, data_type: integer}
          - {name: sample_label, data_type: varchar}
          - {name: chrom, data_type: varchar}
          - {name: position, data_type: integer}
          - {name: unlifted_position, data_type: integer}
          - {name: ref, data_type: varchar}
          - {name: alt, data_type: varchar}
          - {name: filter, data_type: varchar}
          - {name: fault, data_type: varchar}
          - {name: population_af, data_type: float}
          - {name: allele_fraction, data_type: float}
          - {name: severity, data_type: smallint}
          - {name: consequence, data_type: varchar}
          - {name: impact, data_type: varchar}
          - {name: gene_label, data_type: varchar}
          - {name: protein_change, data_type: varchar}
