models:
  - name: mutated_genes
    description: >
      One row per subtype and gene with a non-silent coding call there. The test's columns are NULL
      where `meta.skipped` says that the subtype or the gene could not be tested.
    data_tests: [{grain: {arguments: {columns: [subtype, gene_id]}}}]
    columns:
      - {name: subtype, data_type: varchar, description: '{{ doc("cohort") }}'}
      - {name: gene_id, data_type: varchar, description: '{{ doc("gene_id") }}'}
      - {name: symbol, data_type: varchar, description: '{{ doc("symbol") }}'}
      - name: n_donors
        data_type: bigint
        description: The subtype's donors that are known to have been profiled for the gene.
      - name: n_mutated
        data_type: bigint
        description: The profiled donors with a non-silent coding call in the gene.
      - name: mutated_share
        data_type: double
        description: >
          The share of the profiled donors that are mutated. NULL if the subtype had several panels,
          none has a list of genes, and the gene may be missing from some.
      - name: expected_mutated
        data_type: double
        description: >
          The number of mutated donors that the gene's background rate and the donors' burdens would
          give.
      - name: truncating_share
        data_type: double
        description: The share of the mutated donors with a truncating call. NULL if unannotated calls leave it open.
      - name: hotspot_share
        data_type: double
        description: The share of the mutated donors with a call at one of the subtype's hotspots.
      - name: n_tested
        data_type: integer
        description: The profiled donors in the test, which are those that have a coding call and are not hypermutators.
      - {name: p_recurrence, data_type: double, description: The chance of so many mutated donors.}
      - name: p_truncation
        data_type: double
        description: "The chance of so many truncating calls, given the number of calls."
      - name: p_clustering
        data_type: double
        description: "The chance of so many calls at one codon or in 45 bases, given the number of calls."
      - name: p_value
        data_type: double
        description: "The combined p-value of recurrence, truncation and clustering."
      - name: fdr
        data_type: double
        description: The false discovery rate over all genes that the subtype was profiled for.
      - name: is_driver
        data_type: boolean
        description: >
          Whether the false discovery rate is below the setting `driver_fdr`, 0.05 by default.
      - name: rank
        data_type: bigint
        description: >
          The gene's place in the subtype. Drivers come first, by their mutated donors, and the
          other genes follow by p-value.
      - name: n_unknown
        data_type: bigint
        description: >
          The donors that are left out of `n_donors` because their panel has no list of genes, and
          no call shows that the gene is on it.
      - name: artefact
        data_type: varchar
        description: >
          Why the gene is not a driver, although it would be if its calls were taken at face value.
          Its p-values then count the suspect calls as one. NULL for every other gene.

unit_tests:
  - name: a_donor_counts_once_in_each_of_its_subtypes_and_once_in_all
    model: mutated_genes
    given:
      - input: ref('donor_calls')
        format: csv
        rows: |
          subtype,donor_id,gene_id,effect,site
          AML,1,g,missense,12
          AML,1,g,truncating,40
          MPN,1,g,missense,12
          AML,2,g,truncating,12
          AML,3,g,silent,12
          ,4,g,missense,13
          MPN,5,g,unknown,-900
      - {input: "source('settings', 'driver_fdr')", rows: [{driver_fdr: 0.05}]}
      - input: ref('profiled_donors')
        rows:
          - {subtype: AML, gene_id: g, n_donors: 4, has_share: true}
          - {subtype: MPN, gene_id: g, n_donors: 2, has_share: false}
          - {subtype: all, gene_id: g, n_donors: 8, has_share: true}
      - input: ref('hotspots')
        rows: [{subtype: AML, gene_id: g, protein_position: 12}, {subtype: all, gene_id: g, position: 900}]
      - input: ref('gene_tests')
        rows:
          - {subtype: AML, gene_id: g, fdr: 0.01, fdr_as_called: 0.001, artefact: slips}
          - {subtype: all, gene_id: g, fdr: 0.5, fdr_as_called: 0.001, artefact: slips}
    expect:
      format: csv
      rows: |
        subtype,n_mutated,mutated_share,truncating_share,hotspot_share,is_driver,artefact
        AML,2,0.5,1,0.5,true,
        MPN,2,,,,,
        all,4,0.5,,0.25,false,slips
