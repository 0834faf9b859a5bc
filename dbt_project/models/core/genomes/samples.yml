models:
  - name: samples
    description: >
      One row per tumour sample of the sample sheet or, without a sheet, of the files of calls.
    data_tests: [{grain: {arguments: {columns: [sample_id]}}}]
    columns:
      - {name: sample_id, data_type: varchar, description: '{{ doc("sample_id") }}'}
      - name: donor_id
        data_type: varchar
        description: >
          The donor that every analysis counts. It is `listed_donor_id`, except that donors whose
          samples share most of their calls all take the ID that sorts first.
      - name: subtype
        data_type: varchar
        description: The subtype that the sheet gives. NULL where it is blank, and `cohort` without a sheet.
      - name: is_modelled
        data_type: boolean
        description: The sample has a subtype, and the manifest's `subtypes`, if given, lists it.
      - name: n_mutations
        data_type: bigint
        description: Number of kept calls on all chromosomes.
      - name: listed_donor_id
        data_type: varchar
        description: The donor that the sheet gives, or the sample itself where it gives none.
      - name: batch
        data_type: varchar
        description: The centre, run or pipeline that the sheet gives, if any.
      - name: panel
        data_type: varchar
        description: >
          The gene panel that the sample was sequenced on. NULL for an exome or a genome, and
          `(unnamed panel)` where only the calls show that it was a panel.
      - name: coverage
        data_type: varchar
        description: >
          Which genes the sample was profiled for: `all genes`, the genes of its `panel`, those of
          an `unknown panel` that has no list of genes, or `none` if nothing shows that it was sequenced.

unit_tests:
  - name: samples_take_their_merged_donor_and_their_coverage
    model: samples
    given:
      - input: source('settings', 'subtypes')
        format: sql
        rows: select ['CLL'] as subtypes
      - input: ref('listed_samples')
        format: csv
        rows: |
          sample_id,donor_id,subtype,panel
          a,z,CLL,
          b,,AML,P
          c,,,
          d,,CLL,
          e,z,CLL,
          f,,CLL,
          g,,AML,P
      - input: ref('related_samples')
        rows: [{sample_id: a, other_sample_id: d}, {sample_id: c, other_sample_id: e}]
      - input: ref('assays')
        format: csv
        rows: |
          subtype,named_assay,panel,coverage
          CLL,,,all genes
          AML,P,P,panel
          ,,,all genes
      - input: ref('mutations')
        rows: [{sample_id: a}, {sample_id: a}, {sample_id: c}, {sample_id: d}]
      - {input: "ref('mutation_genes')", rows: [{sample_id: e}]}
      - input: ref('call_samples')
        rows: [{sample_id: a, file_index: 0}, {sample_id: b, file_index: 1}, {sample_id: f, file_index: 2}]
      - {input: "source('raw', 'sequenced_samples')", rows: []}
    expect:
      format: csv
      rows: |
        sample_id,donor_id,listed_donor_id,is_modelled,n_mutations,panel,coverage
        a,c,z,true,2,,all genes
        b,b,b,false,0,P,panel
        c,c,c,false,1,,all genes
        d,c,d,true,1,,all genes
        e,c,z,true,0,,all genes
        f,f,f,true,0,,none
        g,g,g,false,0,P,none
