sources:
  - name: results
    tables:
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

  - name: scores
    tables:
      - name: best_windows_f1
        description: >-
          One row per sector, selection, labelling, split and subtype: shingle F1 of a linear SVM on
          the sector's best windows, chosen on that split's training side alone. It measures signal,
          not accuracy on a patient.
        data_tests:
          - grain: {arguments: {columns: [sector, selection, is_permuted, split, subtype]}}
        columns:
          - name: sector
            data_type: varchar
            description: '{{ doc("study_sector") }}'
          - name: selection
            data_type: varchar
            description: >-
              `exonic_length` (length normalisation: the best windows that cover as many bases as
              the exonic sector) or `top_windows` (the best 50).
          - name: is_permuted
            data_type: boolean
            description: '{{ doc("is_permuted") }}'
          - name: split
            data_type: integer
            description: '{{ doc("split") }}'
          - name: subtype
            data_type: varchar
            description: '{{ doc("subtype") }}'
          - name: f1
            data_type: double
            description: '{{ doc("f1") }}'
          - name: n_donors
            data_type: integer
            description: '{{ doc("subtype_donors") }}'
          - name: n_windows
            data_type: integer
            description: Windows kept.
          - name: n_bases
            data_type: bigint
            description: The sector's bases in them.

      - name: subtype_embedding
        description: >-
          One row per sector, labelling, unit and point: t-SNE of the first split on the top windows
          of its training side. Each sector, labelling and unit is a map of its own. Training
          shingles cluster even with permuted subtypes; signal shows as test points lying with the
          training points of their subtype.
        data_tests:
          - grain: {arguments: {columns: [sector, is_permuted, unit, point]}}
        columns:
          - name: sector
            data_type: varchar
            description: '{{ doc("study_sector") }}'
          - name: is_permuted
            data_type: boolean
            description: '{{ doc("is_permuted") }}'
          - name: unit
            data_type: varchar
            description: >-
              `shingle` (mean loads of a group) or `sample` (raw loads).
          - name: point
            data_type: integer
            description: Number of the point within its map.
          - name: sample_id
            data_type: varchar
            description: The sample; NULL for a shingle.
          - name: subtype
            data_type: varchar
            description: The subtype that models are shown, which is not the true one if permuted.
          - name: is_test
            data_type: boolean
            description: True on the test side, false on the training side.
          - name: x
            data_type: double
            description: First coordinate, in no unit.
          - name: y
            data_type: double
            description: Second coordinate, in no unit.

models:
  - name: top_windows
    description: >-
      One row per sector and rank: the windows that best tell subtypes apart, by consensus over
      splits. Some window leads even without signal: `best_windows_f1` says whether they beat
      chance.
    data_tests:
      - grain: {arguments: {columns: [sector, rank]}}
    columns:
      - name: sector
        description: '{{ doc("study_sector") }}'
      - name: rank
        description: Consensus rank, from 1.
      - name: chrom
        description: '{{ doc("chrom") }}'
      - name: window_start
        description: Start of the window, 0-based.
      - name: window_end
        description: End of the window, exclusive.
      - name: subtype
        description: >-
          The subtype with the largest mean coefficient, whose extra mutations the window marks.
      - name: coefficient
        description: That subtype's one-against-rest SVM coefficient, as the mean over splits.
      - name: mean_rank
        description: The window's rank by largest coefficient, as the mean over splits.
      - name: splits_in_top
        description: Splits in which it is among the top windows.
      - name: permuted_rank
        description: >-
          Its consensus rank with permuted subtypes. Windows whose loads vary most rank high under
          any labels, whether or not they mark a subtype.
      - name: masked_share
        description: The share of the window's bases that lie outside the sector.
      - name: nearest_genes
        description: >-
          The three nearest genic genes, nearest or most overlapping first, separated by commas.
      - name: nearest_gene_distance
        description: Bases between the window and the first of them; 0 if they overlap.
      - name: is_immunoglobulin
        description: True if the window overlaps IGH, IGK or IGL.
