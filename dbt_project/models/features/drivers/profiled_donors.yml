models:
  - name: profiled_donors
    description: One row per subtype and gene, with the denominator of the gene's shares.
    columns:
      - {name: subtype, data_type: varchar, description: '{{ doc("cohort") }}'}
      - {name: gene_id, data_type: varchar, description: '{{ doc("gene_id") }}'}
      - name: n_donors
        data_type: bigint
        description: The donors with a sample that is known to have been profiled for the gene.
      - name: n_unknown
        data_type: bigint
        description: The other donors that may have been, on a panel without a list of genes.
      - name: has_share
        data_type: boolean
        description: >
          Whether `n_donors` can serve as a denominator. It cannot if some donors are unknown and
          the others are known only from their own calls.

unit_tests:
  - name: a_donor_is_profiled_for_the_genes_of_any_of_its_panels
    model: profiled_donors
    given:
      - input: ref('cohort_samples')
        format: csv
        rows: |
          donor_id,subtype,panel,coverage
          1,A,small,panel
          1,A,large,panel
          2,A,small,panel
          3,B,one,unknown panel
          4,B,other,unknown panel
      - input: ref('panel_genes')
        format: csv
        rows: |
          panel,gene_id
          small,g
          large,g
          large,h
          one,g
          one,h
          other,g
      - {input: "ref('coding_parts')", rows: []}
      - {input: "ref('mutation_genes')", rows: []}
    expect:
      format: csv
      rows: |
        subtype,gene_id,n_donors,n_unknown,has_share
        A,g,2,0,true
        A,h,1,0,true
        B,g,2,0,true
        B,h,1,1,false
        all,g,4,0,true
        all,h,2,1,true
