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
        description: Its standard error, by the line's reads alone.
      - name: fdr
        data_type: double
        description: >-
          False discovery rate among the line's genes that score at least as low, against
          nonessential controls.
      - name: is_hit
        data_type: boolean
        description: Whether fdr is at most the setting hit_fdr.
      - name: n_guides
        data_type: integer
        description: Guides that were measured.
      - name: n_supporting_guides
        data_type: integer
        description: Those more depleted than 95% of the nonessential controls' guides.
      - name: copy_number_shift
        data_type: float
        description: What was taken off the effect for the DNA around the gene.
      - name: may_be_mislabelled
        data_type: boolean
        description: >-
          Whether a replicate of the line was left out as a swap. Counts cannot show whether it was
          that one or the others that changed places.
      - name: public_effect
        data_type: float
        description: The same line's effect in gene_effect, if that holds it.
      - name: public_median
        data_type: float
        description: >-
          The gene's median effect in gene_effect. This and what follows are NULL without 10 public
          lines.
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
        description: The verdict in words.
