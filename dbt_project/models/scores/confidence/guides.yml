models:
  - name: guides
    description: >-
      One row per gene and guide, with its agreement with its siblings and the other genes that it
      hits.
    data_tests:
      - grain: {arguments: {columns: [gene_id, guide]}}
    columns:
      - name: gene_id
        data_type: varchar
        data_tests: [{relationships: {arguments: {to: ref('genes'), field: gene_id}}}]
        description: '{{ doc("gene_id") }}'
      - name: symbol
        data_type: varchar
        description: '{{ doc("symbol") }}'
      - name: guide
        data_type: varchar
        description: The guide's sequence or name.
      - name: mean_agreement
        data_type: double
        description: Mean agreement with the gene's other guides; NULL if never compared.
      - name: mean_corr
        data_type: double
        description: Mean Pearson correlation with the gene's other guides.
      - name: rms_difference
        data_type: double
        description: Root mean square difference from their log fold changes.
      - name: is_most_discordant
        data_type: boolean
        description: >-
          Whether this guide has the gene's largest rms_difference. NULL unless three guides were
          compared. Every such gene has one, however well its guides agree.
      - name: total_alignments
        data_type: integer
        description: Places in the genome that the guide matches, summed over the guide map.
      - name: n_other_genes
        data_type: bigint
        description: How many other genes the guide map gives for this guide.
      - name: other_genes
        data_type: varchar
        description: Their symbols, separated by commas.
