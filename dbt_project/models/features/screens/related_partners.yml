models:
  - name: related_partners
    description: >-
      One row per screened gene and partner, from related_genes or else the first network.

unit_tests:
  - name: partners_come_from_the_first_network
    model: related_partners
    given:
      - &screened {input: ref('effect_profiles'), rows: [{dataset: primary, gene_id: b}]}
      - &networks
        input: ref('network_edges')
        rows:
          - {network_order: 1, gene_id_1: a, gene_id_2: b}
          - {network_order: 2, gene_id_1: b, gene_id_2: c}
      - {input: ref('related_genes'), rows: []}
    expect:
      rows: [{gene_id: b, partner_id: a}]

  - name: related_genes_replace_the_network
    model: related_partners
    given:
      - *screened
      - *networks
      - {input: ref('related_genes'), rows: [{gene_id: b, partner_id: z}]}
    expect:
      rows: [{gene_id: b, partner_id: z}]
