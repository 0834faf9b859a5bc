models:
  - name: gene_confidence
    description: >-
      One row per screened gene, with how far its CRISPR profile can be trusted and its
      features as measured. scores.confidence_evidence says why a feature is NULL.
    data_tests:
      - grain: {arguments: {columns: [gene_id]}}
    columns:
      - name: gene_id
        data_type: varchar
        data_tests: [{relationships: {arguments: {to: ref('genes'), field: gene_id}}}]
        description: '{{ doc("gene_id") }}'
      - name: symbol
        data_type: varchar
        description: '{{ doc("symbol") }}'
      - name: confidence
        data_type: double
        description: >-
          How likely the profile is to replicate, from 0 to 1. It ranks genes and is not a calibrated
          probability. It is NULL for a gene without a spread, and with fewer than 30 genes to rank.
      - name: confidence_low
        data_type: double
        description: >
          Lower end of the 90% interval of confidence, over cell lines, resampled labels and redrawn
          priors.
      - name: confidence_high
        data_type: double
        description: Upper end of the 90% interval of confidence.
      - name: percentile
        data_type: double
        description: Share of the other screened genes with a lower confidence, 0 to 1.
      - name: needs_caution
        data_type: boolean
        description: '{{ doc("needs_caution") }}'
      - name: guide_consistency_mean
        data_type: double
        description: Mean agreement over the pairs of the gene's guides, 0 to 1.
      - name: guide_consistency_max
        data_type: double
        description: Agreement of the gene's best pair of guides, 0 to 1.
      - name: unique_guides
        data_type: bigint
        description: The number of the gene's guides that match exactly one place in the genome.
      - name: score_consistency
        data_type: double
        description: Agreement with the second CRISPR dataset, 0 to 1.
      - name: rnai_consistency
        data_type: double
        description: Agreement with RNAi, 0 to 1.
      - name: norm_lrt
        data_type: double
        description: >-
          Twice the log-likelihood ratio of a skew-t to a normal fit. High when a few lines stand
          apart from the rest.
      - name: predictability
        data_type: double
        description: Correlation of the profile with its out-of-fold predictions from all features.
      - name: top_feature_importance
        data_type: double
        description: >
          The share of the predictive model's importance that its top feature holds, 0 to 1.
      - name: top_feature_confounder
        data_type: boolean
        description: Whether the top feature describes the screen and not the biology.
      - name: top_feature
        data_type: varchar
        description: >
          The feature of the cell lines that matters most in predicting the profile. It means little
          when predictability is low.
      - name: n_features_measured
        data_type: bigint
        description: >
          How many of the publication's nine features the gene has. With few of them, confidence
          rests mostly on `spread`.
      - name: training_label
        data_type: varchar
        description: >
          `bad` if a rule marks the gene as suspect and none rescues it, `good` if it was never
          suspect, and NULL if it was rescued. scores.confidence_rules has the rules.
      - name: published_confidence
        data_type: double
        description: >
          The confidence by DepMap's published method, from its nine features alone, out of fold.
      - name: spread
        data_type: double
        description: >-
          Log2 of the profile's standard deviation, with screen quality taken out and each line in
          units of its own noise. 0 is noise.
      - name: guide_reliability
        data_type: double
        description: >
          How much of their variation the gene's guides share (Cronbach's alpha), from -1 to 1.
      - name: unexpressed_share
        data_type: double
        description: >
          The share of the gene's depletion that lies in lines that do not express it, from 0 to 1.
          Where no line is dependent, it is the share of lines that do not express it.
      - name: lines_screened
        data_type: bigint
        description: The cell lines with a usable screen of the gene.
      - name: is_unexpressed_effect
        data_type: boolean
        description: '{{ doc("is_unexpressed_effect") }}'
      - name: caution_reason
        data_type: varchar
        description: '{{ doc("caution_reason") }}'
