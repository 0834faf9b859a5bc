models:
  - name: copy_number_peaks
    description: >
      One row per subtype and stretch of an autosome that focal events gain or lose more often than
      by chance.
    data_tests: [{grain: {arguments: {columns: [subtype, kind, chrom, summit]}}}]
    columns:
      - name: subtype
        data_type: varchar
        description: The tumour subtype, or `all` for the whole cohort.
      - name: kind
        data_type: varchar
        description: "`gain` or `loss`."
      - {name: chrom, data_type: varchar, description: '{{ doc("chrom") }}'}
      - {name: start_pos, data_type: integer, description: '{{ doc("start_pos") }}'}
      - {name: end_pos, data_type: integer, description: '{{ doc("end_pos") }}'}
      - name: summit
        data_type: integer
        description: >
          The position that stands out most. With the subtype, kind and chromosome it identifies
          the peak.
      - name: band
        data_type: varchar
        description: The summit's cytoband, such as 17q12. NULL without `cytobands`.
      - name: fdr
        data_type: double
        description: >
          The false discovery rate. It is the share of the subtype's peaks, down to this one, that
          chance would give.
      - name: score
        data_type: double
        description: >
          The sum over donors of the heights of their focal events at the summit, in log2 units.
          Longer events count for less.
      - name: n_donors
        data_type: bigint
        description: The donors whose segments were searched.
      - name: n_altered
        data_type: bigint
        description: >
          The donors with a focal event of any height at the summit, which no higher peak explains.
      - name: n_genes
        data_type: bigint
        description: The number of protein-coding genes that overlap the peak.
      - name: genes
        data_type: varchar
        description: >
          The symbols of the protein-coding genes that overlap the peak, the nearest to the summit
          first.
      - name: is_in_long_gene
        data_type: boolean
        description: >
          Whether the peak is a loss whose summit lies in a gene of 500 kb or more. Such peaks are
          often fragile sites, and not tumour suppressors.
      - name: rank
        data_type: bigint
        description: The peak's place in the subtype, by FDR.
      - name: target_id
        data_type: varchar
        description: The ID of the gene that `target` names.
      - name: target
        data_type: varchar
        description: >
          The symbol of the peak's likeliest target. It is a gene that is mutated beyond chance, or
          else the one that the whole cohort most often has amplified or deeply deleted. NULL if
          the data points to no gene.
      - name: other_candidates
        data_type: varchar
        description: The genes that have nearly the same evidence as `target`, with commas between them.
