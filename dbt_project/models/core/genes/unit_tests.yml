unit_tests:
  - name: gene_properties_take_in_centralities
    model: gene_properties
    given:
      - {input: ref('matched_properties'), rows: []}
      - {input: ref('property_columns'), rows: []}
      - {input: ref('transcript_features'), rows: []}
      - input: source('results', 'centralities')
        rows:
          - {network: huri, gene_id: "HGNC:1", degree: 2, closeness: 0.5, betweenness: 0}
    expect:
      rows:
        - {source: huri, property: degree, property_group: network, value: 2}
        - {source: huri, property: closeness, property_group: network, value: 0.5}
        - {source: huri, property: betweenness, property_group: network, value: 0}

  - name: property_source_never_takes_the_name_of_a_network
    model: property_columns
    given:
      - input: ref('network_edges')
        rows: [{network: huri}]
      - input: source('raw', 'property_columns')
        rows:
          - {file: huri.csv, file_stem: huri, property: degree}
          - {file: a/scores.csv.gz, file_stem: scores, property: degree}
    expect:
      rows:
        - {source: ./huri.csv}
        - {source: scores}

  - name: genes_take_in_screened_genes_and_guide_arms
    model: genes
    given:
      - input: ref('hgnc_genes')
        rows:
          - {gene_id: "HGNC:1", symbol: LOCATED, chrom: "1", chrom_arm: 1p}
          - {gene_id: "HGNC:2", symbol: UNLOCATED}
          - {gene_id: "HGNC:3", symbol: ELSEWHERE, chrom: "3"}
      - input: ref('screened_genes')
        rows:
          - {gene_id: "HGNC:1", symbol: LOCATED, in_hgnc: true}
          - {gene_id: "NCBIGene:9", symbol: LOC9, in_hgnc: false}
      - input: ref('guide_gene_arms')
        rows:
          - {gene_id: "HGNC:1", chrom_arm: 1q}
          - {gene_id: "HGNC:2", chrom_arm: Xq}
          - {gene_id: "HGNC:3", chrom_arm: 4q}
          - {gene_id: "NCBIGene:9", chrom_arm: 12p}
    expect:
      rows:
        - {symbol: LOCATED, chrom: "1", chrom_arm: 1p, in_hgnc: true}
        - {symbol: UNLOCATED, chrom: X, chrom_arm: Xq, in_hgnc: true}
        - {symbol: ELSEWHERE, chrom: "3", chrom_arm: null, in_hgnc: true}
        - {symbol: LOC9, chrom: "12", chrom_arm: 12p, in_hgnc: false}
