models:
  - name: own_copy_numbers
    description: One row per gene and line of the read counts that copy_number measures.
