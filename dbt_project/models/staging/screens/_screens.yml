version: 2

# Where a model has a `reason`, rows that have one are left out and counted in screens_dropped.
models:
  - name: screen_gene_matches
    description: One row per gene label in any screens file, with the gene that it names.
  - name: matrix_gene_matches
    description: One row per gene row or column of each matrix, read the right way round.
  - name: screen_line_matches
    description: One row per line or screen label in any screens file, with its line and library.
  - name: screen_replicates
    description: One row per replicate of the replicate map, with its line.
  - name: screen_file_lines
    description: >-
      One row per line, screen or replicate of each matrix, and per line of a long mutations file
      (which has no position), with the dataset that it belongs to.
  - name: screen_lines
    description: One row per measured line, with its position in profiles. Screened lines come first.
  - name: matrix_layouts
    description: >-
      One row per matrix and dataset in it. For each of screen_lines (only the screened ones, but
      for omics), the positions of that line's values in the raw lists.
  - name: guide_map_rows
    description: One row per row of the guide map, with its gene.
  - name: line_mutation_calls
    description: One row per row of a long mutations file, with its line and gene.
  - name: omics_measurements
    description: One row per omics file and gene, with its values along screen_lines.
  - name: confounder_rows
    description: One row per statement that a file makes about a line's screen or culture.
  - name: screen_gene_lists
    description: One row per listed control gene (as its own partner) or pair of related genes.
  - name: screens_dropped
    description: >-
      One row per role and reason for leaving rows out. A reason that ends in "(columns)" counts
      columns of a matrix.
