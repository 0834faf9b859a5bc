models:
  - name: tumours
    description: >
      One row per tumour sample, with its subtype, burden, leading signature and drivers.
    data_tests: [{grain: {arguments: {columns: [sample_id]}}}]
    columns:
      - name: sample_id
        data_type: varchar
        data_tests: [{relationships: {arguments: {to: ref('samples'), field: sample_id}}}]
        description: '{{ doc("sample_id") }}'
      - name: donor_id
        data_type: varchar
        description: The sample's donor, as in `samples`.
      - name: subtype
        data_type: varchar
        description: The subtype that the sample sheet gives.
      - name: predicted_subtype
        data_type: varchar
        description: >
          The subtype that a model which never saw the donor predicts. NULL where `subtype_calls`
          assigns none.
      - name: probability
        data_type: double
        description: The probability of the predicted subtype.
      - name: coverage
        data_type: varchar
        description: Which genes the sample was sequenced for, as in `samples`.
      - name: n_mutations
        data_type: bigint
        description: The kept calls on all chromosomes. NULL if the sample was not sequenced.
      - name: n_coding_mutations
        data_type: bigint
        description: The non-silent coding calls in the covered genes.
      - name: covered_megabases
        data_type: double
        description: >
          The coding length of the covered genes. NULL if it is not known which genes they are.
      - name: mutations_per_megabase
        data_type: double
        description: The non-silent coding calls per covered megabase.
      - name: is_hypermutated
        data_type: boolean
        description: >
          Whether there are at least 10 mutations per megabase. NULL if under 0.5 megabases are
          covered.
      - name: altered_genome_share
        data_type: double
        description: The share of the autosomes that is gained or lost. NULL without segments.
      - name: leading_signature
        data_type: varchar
        description: The mutational signature with the most mutations. NULL if none was fitted.
      - name: altered_drivers
        data_type: varchar
        description: >
          The tumour's altered genes that are drivers of its subtype or of the whole cohort, with
          commas between them. It is the word `none` if no such gene was found. NULL if the tumour
          was not sequenced, or if no driver is known for it.

unit_tests:
  - name: a_burden_is_per_covered_megabase_and_null_where_that_is_unknown
    model: tumours
    given:
      - input: ref('samples')
        format: csv
        rows: |
          sample_id,coverage,panel
          exome,all genes,
          panel,panel,P
          guessed,unknown panel,Q
          unsequenced,none,
      - input: ref('gene_extents')
        rows: [{gene_id: g, coding_length: 500000}, {gene_id: h, coding_length: 1500000}]
      - input: ref('panel_genes')
        rows: [{panel: P, gene_id: g, covered_bases: 100000}, {panel: Q, gene_id: g}]
      - input: ref('mutation_genes')
        format: csv
        rows: |
          sample_id,gene_id,chrom,position,alt,effect
          exome,g,1,5,A,missense
          exome,h,1,5,A,missense
          exome,h,1,9,A,silent
          panel,g,1,5,A,truncating
          panel,h,1,9,A,missense
          guessed,g,1,5,A,missense
      - input: ref('assayed_samples')
        format: csv
        rows: |
          sample_id,subtype,coverage
          exome,A,all genes
          panel,B,panel
          unsequenced,A,none
      - {input: ref('gene_alterations'), rows: []}
      - {input: ref('altered_drivers'), rows: [{subtype: A, gene_id: g}]}
      - {input: ref('subtype_calls'), rows: []}
      - {input: ref('sample_assays'), rows: []}
      - {input: ref('tumour_signatures'), rows: []}
    expect:
      format: csv
      rows: |
        sample_id,n_coding_mutations,mutations_per_megabase,is_hypermutated,altered_drivers
        exome,1,0.5,false,none
        panel,1,10,,
        guessed,1,,,
        unsequenced,,,,
