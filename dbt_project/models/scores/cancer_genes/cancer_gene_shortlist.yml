models:
  - name: cancer_gene_shortlist
    description: One row per list of unlabelled genes, all of one length, judged by `later_labels`. None without candidates.
    data_tests: [{grain: {arguments: {columns: [list]}}}]
    columns:
      - name: list
        data_type: varchar
        description: "`candidates`, `most_published`, or `chance`: the mean of random lists."
      - {name: n_genes, data_type: bigint, description: The number of candidates.}
      - name: n_later_listed
        data_type: double
        description: >
          How many of the list's genes are in `later_labels`. NULL if that names no new gene.
      - {name: later_share, data_type: double, description: The share of the list's genes that are in `later_labels`.}
      - name: precision
        data_type: double
        description: The share of known genes among all that exceed their baseline and score as high as the last candidate.

unit_tests:
  - name: candidates_are_judged_against_as_many_other_genes
    model: cancer_gene_shortlist
    given:
      - input: ref('cancer_genes')
        format: csv
        rows: |
          gene_id,probability,is_known,is_candidate,exceeds_baseline,publications
          known,0.9,true,false,true,900
          hit,0.8,false,true,true,1
          second,0.7,false,true,true,80
          famous,0.75,false,false,false,500
          known too,0.72,true,false,true,3
          dull,0.1,false,false,true,2
      - input: ref('gene_labels')
        rows:
          - {gene_id: known, label_set: later_labels}
          - {gene_id: hit, label_set: later_labels}
          - {gene_id: second, label_set: later_labels}
          - {gene_id: dull, label_set: later_labels}
    expect:
      format: csv
      rows: |
        list,n_genes,n_later_listed,later_share,precision
        candidates,2,2,1,0.5
        most_published,2,1,0.5,
        chance,2,1.5,0.75,
