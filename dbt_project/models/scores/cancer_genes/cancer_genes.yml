models:
  - name: cancer_genes
    description: One row per protein-coding gene, scored by models that never saw its label.
    data_tests: [{grain: {arguments: {columns: [gene_id]}}}]
    columns:
      - name: gene_id
        data_type: varchar
        data_tests: [{relationships: {arguments: {to: ref('genes'), field: gene_id}}}]
        description: '{{ doc("gene_id") }}'
      - {name: symbol, data_type: varchar, description: '{{ doc("symbol") }}'}
      - name: probability
        data_type: double
        description: >
          The probability that the gene is a cancer gene, without the cohort's mutations (the `full`
          model).
      - name: percentile
        data_type: double
        description: The gene's place among all genes by probability, from 0 to 1.
      - name: is_known
        data_type: boolean
        description: "Whether the gene is a known cancer gene, which means that it is in `labels`."
      - name: is_candidate
        data_type: boolean
        description: >
          Whether the gene is on the shortlist of likely cancer genes that are not yet known. It
          must score well above what its length and publications explain. It must also rank among
          genes of which half (`candidate_precision`) are known. There are no candidates if the
          model does not beat chance.
      - name: top_feature
        data_type: varchar
        description: >
          The feature that raises the gene's probability most. `cancer_gene_contributions` has the
          others.
      - name: oncogene_probability
        data_type: double
        description: "If it is a cancer gene, the chance that it is an oncogene rather than a tumour suppressor."
      - name: leaning
        data_type: varchar
        description: "`oncogene` or `tumour_suppressor` where that role has a chance of 0.6 or more, else `unclear`."
      - name: publications
        data_type: bigint
        description: The number of papers on the gene. It is never a feature of the model.
      - name: study_bin
        data_type: integer
        description: The gene's bin by number of papers, from 1 (least studied) to 50.
      - name: matched_percentile
        data_type: double
        description: The gene's place by probability among equally studied genes, from 0 to 1.
      - name: paper_probability
        data_type: double
        description: >
          The probability by the published method of Safadi, Lovell and Doig (the `paper` model).
      - {name: fold, data_type: integer, description: '{{ doc("cancer_gene_fold") }}'}
      - name: combined_probability
        data_type: double
        description: >
          The probability that the gene is a cancer gene, with the cohort's mutations as evidence
          too. NULL without a tested cohort of exomes or genomes.
      - name: candidate_rank
        data_type: bigint
        description: >
          The gene's place on the shortlist, by `combined_probability` or else `probability`.
      - name: baseline_probability
        data_type: double
        description: The probability from the gene's length and number of papers alone.
      - name: exceeds_baseline
        data_type: boolean
        description: >
          Whether the gene's odds are at least twice those from its length and number of papers
          alone.
      - name: is_above_threshold
        data_type: boolean
        description: >
          Whether the gene is not a known cancer gene, and its `probability` is above the threshold
          of the setting `specificity`, 89% by default.

unit_tests:
  - name: flagged_genes_are_unknown_and_above_the_threshold
    model: cancer_genes
    given:
      - input: ref('cancer_gene_classes')
        rows:
          - {gene_id: a, is_known: true}
          - {gene_id: b, is_known: false}
          - {gene_id: c, is_known: false}
      - input: ref('cancer_gene_predictions')
        rows:
          - {model: full, gene_id: a, probability: 0.75}
          - {model: full, gene_id: b, probability: 0.5}
          - {model: full, gene_id: c, probability: 0.25}
          - {model: paper, gene_id: c, probability: 0.875}
      - input: ref('cancer_gene_confusion')
        rows:
          - {model: full, evaluation: cv, threshold: 0.25, beats_chance: true}
          - {model: paper, evaluation: cv, threshold: 0.125, beats_chance: true}
      - input: ref('cancer_gene_contributions')
        rows:
          - {gene_id: b, rank: 1, feature: against, feature_group: general, contribution: -2}
          - {gene_id: b, rank: 2, feature: for, feature_group: general, contribution: 1}
          - {gene_id: c, rank: 3, feature: all other features, contribution: 1}
      - input: ref('cancer_gene_roles')
        rows:
          - {gene_id: a, oncogene_probability: 0.25}
          - {gene_id: b, oncogene_probability: 0.5}
      - {input: "source('settings', 'candidates')", rows: [{max_candidates: 300}]}
      - input: ref('gene_study_bins')
        rows: [{gene_id: a, study_bin: 2}, {gene_id: b, study_bin: 1}, {gene_id: c, study_bin: 1}]
    expect:
      format: csv
      rows: |
        gene_id,is_above_threshold,top_feature,leaning,percentile,matched_percentile
        a,false,,tumour_suppressor,1,0
        b,true,for,unclear,0.5,1
        c,false,,,0,0

  - name: the_shortlist_ends_at_the_precision_and_passes_over_a_merely_long_gene
    model: cancer_genes
    given:
      - input: ref('cancer_gene_classes')
        format: csv
        rows: |
          gene_id,is_known
          a,false
          b,true
          c,true
          long,false
          d,false
          e,false
      - input: ref('cancer_gene_predictions')
        format: csv
        rows: |
          model,gene_id,probability
          full,a,0.9
          full,b,0.8
          full,c,0.7
          full,long,0.6
          full,d,0.5
          full,e,0.4
          length_and_attention,long,0.5
          length_and_attention,d,0.25
      - input: ref('cancer_gene_confusion')
        rows: [{model: full, evaluation: cv, beats_chance: true}, {model: combined, evaluation: cv, beats_chance: true}]
      - {input: "source('settings', 'candidates')", rows: [{max_candidates: 300, candidate_precision: 0.5}]}
      - {input: "ref('cancer_gene_contributions')", rows: []}
      - {input: "ref('cancer_gene_roles')", rows: []}
      - {input: "ref('gene_study_bins')", rows: []}
    expect:
      format: csv
      rows: |
        gene_id,is_candidate,candidate_rank
        a,true,1
        b,false,
        c,false,
        long,false,
        d,true,2
        e,false,

  - name: the_shortlist_follows_the_combined_score_and_is_capped
    model: cancer_genes
    given:
      - input: ref('cancer_gene_classes')
        format: csv
        rows: |
          gene_id,is_known
          a,false
          b,true
          c,true
          long,false
          d,false
          e,false
      - input: ref('cancer_gene_predictions')
        format: csv
        rows: |
          model,gene_id,probability
          full,a,0.9
          full,b,0.8
          full,e,0.1
          combined,a,0.5
          combined,b,0.8
          combined,e,0.9
      - input: ref('cancer_gene_confusion')
        rows: [{model: full, evaluation: cv, beats_chance: true}, {model: combined, evaluation: cv, beats_chance: true}]
      - {input: "source('settings', 'candidates')", rows: [{max_candidates: 1, candidate_precision: 0.5}]}
      - {input: "ref('cancer_gene_contributions')", rows: []}
      - {input: "ref('cancer_gene_roles')", rows: []}
      - {input: "ref('gene_study_bins')", rows: []}
    expect:
      format: csv
      rows: |
        gene_id,is_candidate,candidate_rank
        a,false,
        b,false,
        e,true,1
