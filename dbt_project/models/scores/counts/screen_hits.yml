models:
  - name: screen_hits
    description: >-
      One row per gene and line of the read counts, with whether the line needs the gene.
    data_tests:
      - grain: {arguments: {columns: [gene_id, model_id]}}
    columns:
      - name: gene_id
        data_type: varchar
        data_tests: [{relationships: {arguments: {to: ref('genes'), field: gene_id}}}]
        description: '{{ doc("gene_id") }}'
      - name: symbol
        data_type: varchar
        description: '{{ doc("symbol") }}'
      - name: model_id
        data_type: varchar
        data_tests: [{relationships: {arguments: {to: ref('models'), field: model_id}}}]
        description: '{{ doc("model_id") }}'
      - name: effect
        data_type: float
        description: >-
          Effect over the line's passing screens; 0 for nonessential genes and -1 for essential
          ones.
      - name: standard_error
        data_type: float
        description: The standard error of the effect, from the line's reads alone.
      - name: fdr
        data_type: double
        description: >-
          False discovery rate among the line's genes that score at least as low, against
          nonessential controls.
      - name: is_hit
        data_type: boolean
        description: >
          Whether the false discovery rate is at most the setting `hit_fdr`, 0.05 by default.
      - name: n_guides
        data_type: integer
        description: Guides that were measured.
      - name: n_supporting_guides
        data_type: integer
        description: >
          The gene's guides that are more depleted than 95% of the nonessential controls' guides.
      - name: copy_number_shift
        data_type: float
        description: The correction for local copy number that was subtracted from the effect.
      - name: may_be_mislabelled
        data_type: boolean
        description: >
          Whether a replicate of the line was left out because it resembles another line. Counts
          cannot show whether that replicate or the remaining ones have the wrong label.
      - name: public_effect
        data_type: float
        description: >
          The gene's effect in the same line in the public release (`gene_effect`), if that has the
          line.
      - name: public_median
        data_type: float
        description: >
          The gene's median effect in the public release (`gene_effect`). Every comparison with
          public lines is NULL if there are fewer than 10.
      - name: public_share_stronger
        data_type: float
        description: >-
          Share of the other public lines with an effect at least as strong, once the library is
          allowed for.
      - name: library_bias
        data_type: float
        description: >-
          How much stronger (negative) or weaker the library's other lines find the gene than the
          public release does; NULL if there are none.
      - name: selectivity_z
        data_type: float
        description: >-
          Distance from the public median, in standard deviations, once the library is allowed for.
          Negative is more needed.
      - name: is_selective
        data_type: boolean
        description: >-
          Whether the line needs the gene far more than public lines do; NULL where that cannot be
          told from the library's bias.
      - name: selectivity_note
        data_type: varchar
        description: In words, why the gene is or is not selective for this line.
