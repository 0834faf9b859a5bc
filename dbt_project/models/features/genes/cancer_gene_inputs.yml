models:
  - name: cancer_gene_classes
    description: One row per protein-coding gene, with what `labels` says of it.
    columns:
      - {name: gene_id, description: '{{ doc("gene_id") }}'}
      - {name: symbol, description: '{{ doc("symbol") }}'}
      - {name: is_known, description: Whether it is a labelled cancer gene.}
      - {name: is_oncogene, description: Whether it is a labelled oncogene.}
      - {name: is_tumour_suppressor, description: Whether it is a labelled tumour suppressor.}
  - name: gene_study_bins
    description: One row per protein-coding gene, or none without `publications`.
    columns:
      - {name: gene_id, description: '{{ doc("gene_id") }}'}
      - {name: publications, description: The number of papers on it.}
      - {name: study_bin, description: "Its fiftieth of the genes by that number, from 1."}
  - name: gene_sets
    description: One row per set of two or more protein-coding genes, and member.
    columns:
      - {name: feature_group, description: '{{ doc("cancer_gene_feature_group") }}'}
      - {name: source, description: The collection that the set belongs to.}
      - {name: gene_set, description: The set's name.}
      - {name: gene_id, description: '{{ doc("gene_id") }}'}
  - name: gene_features
    description: One row per protein-coding gene and property that it has a value for.
    columns: &feature_columns
      - {name: gene_id, description: '{{ doc("gene_id") }}'}
      - {name: feature, description: '{{ doc("cancer_gene_feature") }}'}
      - {name: feature_group, description: '{{ doc("cancer_gene_feature_group") }}'}
      - {name: value, description: The value of a numeric feature.}
      - {name: category, description: The level of a categorical one.}
  - name: gene_extra_features
    description: One row per protein-coding gene and feature that only the `full` model has.
    columns: *feature_columns

unit_tests:
  - name: equally_studied_genes_share_a_bin
    model: gene_study_bins
    given:
      - input: ref('coding_genes')
        rows: [{gene_id: a}, {gene_id: b}, {gene_id: c}, {gene_id: d}]
      - input: ref('gene_publications')
        rows:
          - {gene_id: b, publications: 7}
          - {gene_id: c, publications: 7}
          - {gene_id: d, publications: 900}
    expect:
      rows:
        - {gene_id: a, publications: 0, study_bin: 1}
        - {gene_id: b, publications: 7, study_bin: 13}
        - {gene_id: c, publications: 7, study_bin: 13}
        - {gene_id: d, publications: 900, study_bin: 38}
  - name: gene_sets_hold_two_or_more_coding_genes
    model: gene_sets
    given:
      - input: ref('coding_genes')
        rows: [{gene_id: a, symbol: SMAD2}, {gene_id: b, symbol: SMAD4}, {gene_id: c, symbol: TP53}]
      - input: ref('gene_pathways')
        rows: [{pathway: alone, gene_id: a}, {pathway: alone, gene_id: not coding}]
      - input: ref('gene_terms')
        rows: [{term: "GO:1", gene_id: a}, {term: "GO:1", gene_id: c}]
      - input: ref('ohnolog_pairs')
        rows:
          - {stringency: strict, gene_id_1: a, gene_id_2: b}
          - {stringency: relaxed, gene_id_1: a, gene_id_2: b}
    expect:
      rows:
        - {feature_group: terms, gene_set: "GO:1", gene_id: a}
        - {feature_group: terms, gene_set: "GO:1", gene_id: c}
        - {feature_group: families, gene_set: SMAD, gene_id: a}
        - {feature_group: families, gene_set: SMAD, gene_id: b}
        - {feature_group: ohnologs, gene_set: SMAD2, gene_id: a}
        - {feature_group: ohnologs, gene_set: SMAD2, gene_id: b}
        - {feature_group: ohnologs, gene_set: SMAD4, gene_id: a}
        - {feature_group: ohnologs, gene_set: SMAD4, gene_id: b}
