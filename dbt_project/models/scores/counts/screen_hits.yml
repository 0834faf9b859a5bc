models:
  - name: screen_hits
    description: >-
      One row per gene and line of the read counts, with whether the line needs the gene.
    data_tests:
      - grain: {arguments: {columns: [gene_id, model_id]}}
    columns:
      - name: gene_id
        description: '{{ doc("gene_id") }}'
      - name: symbol
        description: '{{ doc("symbol") }}'
      - name: model_id
        description: '{{ doc("model_id") }}'
      - name: effect
        description: >-
          Effect over the line's passing screens; 0 for nonessential genes and -1 for essential
          ones.
      - name: standard_error
        description: Its standard error, by the line's reads alone.
      - name: fdr
        description: >-
          False discovery rate among the line's genes that score at least as low, against
          nonessential controls.
      - name: is_hit
        description: Whether fdr is at most the setting hit_fdr.
      - name: n_guides
        description: Guides that were measured.
      - name: n_supporting_guides
        description: Those more depleted than 95% of the nonessential controls' guides.
      - name: copy_number_shift
        description: What was taken off the effect for the DNA around the gene.
      - name: may_be_mislabelled
        description: >-
          Whether a replicate of the line was left out as a swap. Counts cannot show whether it was
          that one or the others that changed places.
      - name: public_effect
        description: The same line's effect in gene_effect, if that holds it.
      - name: public_median
        description: >-
          The gene's median effect in gene_effect. This and what follows are NULL without 10 public
          lines.
      - name: public_share_stronger
        description: >-
          Share of the other public lines with an effect at least as strong, once the library is
          allowed for.
      - name: library_bias
        description: >-
          How much stronger (negative) or weaker the library's other lines find the gene than the
          public release does; NULL if there are none.
      - name: selectivity_z
        description: >-
          Distance from the public median, in standard deviations, once the library is allowed for.
          Negative is more needed.
      - name: is_selective
        description: >-
          Whether the line needs the gene far more than public lines do; NULL where that cannot be
          told from the library's bias.
      - name: selectivity_note
        description: The verdict in words.
