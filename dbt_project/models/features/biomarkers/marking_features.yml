models:
  - name: marking_features
    description: >-
      One row per gene and supported biomarker that describes the lines that need the gene. `state`
      is what those lines have of the feature.
    columns:
      - {name: gene_id, data_type: varchar}
      - {name: rank, data_type: integer}
      - {name: kind, data_type: varchar}
      - {name: effect_size, data_type: double}
      - {name: correlation, data_type: double}
      - {name: fdr, data_type: double}
      - {name: state, data_type: varchar}

unit_tests:
  - name: a_marker_says_what_the_dependent_lines_have
    model: marking_features
    given:
      - input: ref('biomarker_tests')
        format: csv
        rows: |
          gene_id,family,kind,effect_size,is_supported
          oncogene,own,mutation,-1,true
          wild_type,partner,mutation,1,true
          addicted,own,expression,-1,true
          paralog,paralog,copy_number,1,true
          sarcoma,lineage,disease,-1,true
          spared,lineage,lineage,1,true
          chance,own,mutation,-1,false
    expect:
      rows:
        - {gene_id: oncogene, state: present}
        - {gene_id: wild_type, state: absent}
        - {gene_id: addicted, state: high}
        - {gene_id: paralog, state: low}
        - {gene_id: sarcoma, state: present}
