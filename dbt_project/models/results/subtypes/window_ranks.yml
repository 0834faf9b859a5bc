models:
  - name: window_ranks
    description: One row per sector and top window.
    columns:
      - name: sector
        data_type: varchar
        description: '{{ doc("study_sector") }}'
      - name: rank
        data_type: integer
        description: Consensus rank, from 1.
      - name: window_index
        data_type: integer
        description: Its row in `features.study_windows`.
      - name: subtype
        data_type: varchar
        description: >-
          The subtype with the largest mean coefficient, whose extra mutations the window marks.
      - name: coefficient
        data_type: double
        description: That subtype's one-against-rest SVM coefficient, as the mean over splits.
      - name: mean_rank
        data_type: double
        description: The window's rank by largest coefficient, as the mean over splits.
      - name: splits_in_top
        data_type: integer
        description: Splits in which it is among the top windows.
      - name: permuted_rank
        data_type: integer
        description: >-
          Its consensus rank with permuted subtypes. Windows whose loads vary most rank high
          under any labels, whether or not they mark a subtype.
      - name: sector_bases
        data_type: integer
        description: Its bases in the sector.
