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
        description: The lowest genomic position of the hotspot's calls, counted from 1.
      - name: protein_position
        data_type: integer
        description: "The codon, where the files give it."
      - name: protein_change
        data_type: varchar
        description: >
          The change, such as `p.V600E`, if every donor has the same one. Otherwise it is the codon,
          such as `p.G12`.
      - {name: n_mutated, data_type: bigint, description: The donors with a change at the hotspot.}
      - name: mutated_share
        data_type: double
        description: >
          The share of the profiled donors with a change at the hotspot. NULL if it is not known who
          was profiled for the gene.
      - name: expected_mutated
        data_type: double
        description: The number of donors that chance would give at an average codon of the gene.
      - name: p_value
        data_type: double
        description: >
          The chance of so many mutated donors, allowing for codons that are more mutable than
          others.
      - name: fdr
        data_type: double
        description: The false discovery rate over all codons of the genes that the subtype was profiled for.
      - name: n_donors
        data_type: bigint
        description: The subtype's donors that are known to have been profiled for the gene.
      - name: changes
        data_type: varchar
        description: "Each change with its own number of donors, such as `p.G12D (61), p.G12V (33)`."

unit_tests:
  - name: a_hotspot_names_a_change_only_beside_that_changes_own_count
    model: hotspots
    given:
      - input: ref('donor_calls')
        format: csv
        rows: |
          subtype,donor_id,gene_id,position,ref,alt,effect,site,protein_change
          A,1,g,101,G,T,missense,12,p.G12V
          A,1,g,100,G,T,missense,12,p.G12C
          A,2,g,101,G,T,missense,12,p.G12V
          A,3,g,102,T,C,silent,12,p.G12=
          B,4,g,101,G,T,missense,12,p.G12V
          C,5,g,101,G,T,missense,12,p.G12V
      - input: ref('site_tests')
        rows:
          - {subtype: A, gene_id: g, site: 12, fdr: 0.01}
          - {subtype: B, gene_id: g, site: 12, fdr: 0.01}
          - {subtype: C, gene_id: g, site: 12, fdr: 0.5}
          - {subtype: all, gene_id: g, site: 12, fdr: 0.01}
      - input: ref('profiled_donors')
        rows:
          - {subtype: A, gene_id: g, n_donors: 4, has_share: true}
          - {subtype: B, gene_id: g, n_donors: 4, has_share: false}
          - {subtype: all, gene_id: g, n_donors: 8, has_share: true}
      - {input: "source('settings', 'driver_fdr')", rows: [{driver_fdr: 0.05}]}
    expect:
      format: csv
      rows: |
        subtype,position,protein_position,protein_change,n_mutated,mutated_share,changes
        A,100,12,p.G12,2,0.5,"p.G12V (2), p.G12C (1)"
        B,101,12,p.G12V,1,,p.G12V (1)
        all,100,12,p.G12,4,0.5,"p.G12V (4), p.G12C (1)"
