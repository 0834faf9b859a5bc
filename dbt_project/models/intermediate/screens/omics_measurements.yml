models:
  - name: omics_measurements
    description: One row per omics file and gene, with its values along screen_lines.
