models:
  - name: drug_checks
    description: >-
      One row per file of drug responses, with how its measure was read.
    data_tests: [{grain: {arguments: {columns: [file]}}}]
    columns:
      - name: file
        data_type: varchar
        description: >-
          The file, as the manifest names it.
      - name: measure
        data_type: varchar
        description: >-
          The header of a long table's values. NULL for a matrix.
      - name: is_logged
        data_type: boolean
        description: >-
          Whether its values were concentrations, of which the logarithm was taken.
      - name: sensitive
        data_type: varchar
        description: >-
          Which values mean that a drug kills a line: low or high. NULL if nothing tells, and the
          file is then left out.
      - name: evidence
        data_type: varchar
        description: What decided whether low or high values mean sensitive.
      - name: target_z
        data_type: double
        description: >-
          How strongly low values go with needing the drugs' targets, in standard errors. NULL if no
          target was screened.
