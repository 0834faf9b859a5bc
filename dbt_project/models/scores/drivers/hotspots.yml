models:
  - name: hotspots
    description: >
      One row per subtype and codon that is changed, without truncation, in more donors than chance
      allows. Where the files give no protein change, a site is one base.
    columns:
      - {name: subtype, data_type: varchar, description: '{{ doc("cohort") }}'}
      - {name: gene_id, data_type: varchar, description: '{{ doc("gene_id") }}'}
      - {name: symbol, data_type: varchar, description: '{{ doc("symbol") }}'}
      - {name: chrom, data_type: varchar, description: '{{ doc("chrom") }}'}
      - name: position
        data_type: integer
        description: "The lowest position of its calls, counted from 1."
      - name: protein_position
        data_type: integer
        description: "The codon, where the files give it."
      - {name: protein_change, data_type: varchar, description: The commonest change there.}
      - {name: n_mutated, data_type: bigint, description: Donors with a change there.}
      - {name: mutated_share, data_type: double, description: Their share of the subtype's donors.}
      - name: expected_mutated
        data_type: double
        description: The number at an average codon of the gene by chance.
      - name: p_value
        data_type: double
        description: "The chance of so many, allowing for codons that are more mutable than others."
      - name: fdr
        data_type: double
        description: The false discovery rate over all codons of all genes in the subtype.

unit_tests:
  - name: a_hotspot_counts_donors_and_names_its_commonest_change
    model: hotspots
    given:
      - input: ref('donor_calls')
        format: csv
        rows: |
          subtype,donor_id,gene_id,position,effect,site,protein_change
          A,1,g,101,missense,12,p.G12V
          A,1,g,100,missense,12,p.G12C
          A,2,g,101,missense,12,p.G12V
          A,3,g,102,silent,12,p.G12=
          B,4,g,101,missense,12,p.G12V
      - input: ref('site_tests')
        rows:
          - {subtype: A, gene_id: g, site: 12, fdr: 0.01}
          - {subtype: B, gene_id: g, site: 12, fdr: 0.5}
          - {subtype: all, gene_id: g, site: 12, fdr: 0.01}
      - input: ref('cohort_sizes')
        rows: [{subtype: A, n_donors: 4}, {subtype: B, n_donors: 4}, {subtype: all, n_donors: 8}]
      - {input: "source('settings', 'driver_fdr')", rows: [{driver_fdr: 0.05}]}
    expect:
      format: csv
      rows: |
        subtype,position,protein_position,protein_change,n_mutated,mutated_share
        A,100,12,p.G12V,2,0.5
        all,100,12,p.G12V,3,0.375
