models:
  - name: gene_sets
    description: One row per set of two or more protein-coding genes, and member.
    columns:
      - {name: feature_group, description: '{{ doc("cancer_gene_feature_group") }}'}
      - {name: source, description: The collection that the set belongs to.}
      - {name: gene_set, description: The set's name.}
      - {name: gene_id, description: '{{ doc("gene_id") }}'}

unit_tests:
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
