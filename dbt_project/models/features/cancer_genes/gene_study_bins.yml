models:
  - name: gene_study_bins
    description: One row per protein-coding gene, or none without `publications`.
    columns:
      - {name: gene_id, description: '{{ doc("gene_id") }}'}
      - {name: publications, description: The number of papers on it.}
      - {name: study_bin, description: "Its fiftieth of the genes by that number, from 1."}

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
