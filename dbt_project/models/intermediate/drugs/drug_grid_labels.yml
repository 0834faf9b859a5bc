models:
  - name: drug_grid_labels
    description: >-
      One row per row or column of a file of drug responses. The side on which more labels are known
      cell lines holds the lines.
