models:
  - name: found_peaks
    description: One row per subtype and peak of focal gain or loss.
    columns:
      - {name: subtype, data_type: varchar}
      - {name: kind, data_type: varchar}
      - {name: chrom, data_type: varchar}
      - {name: start_pos, data_type: integer}
      - {name: end_pos, data_type: integer}
      - {name: summit, data_type: integer}
      - {name: n_donors, data_type: bigint}
      - {name: n_altered, data_type: bigint}
      - {name: score, data_type: double}
      - {name: fdr, data_type: double}
