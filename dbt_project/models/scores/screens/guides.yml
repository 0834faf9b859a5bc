models:
  - name: guides
    description: >-
      One row per gene and guide, with its agreement with its siblings and the other genes that it
      hits.
    data_tests:
      - grain: {arguments: {columns: [gene_id, guide]}}
    columns:
      - name: gene_id
        description: '{{ doc("gene_id") }}'
      - name: symbol
        description: '{{ doc("symbol") }}'
      - name: guide
        description: The guide's sequence or name.
      - name: mean_agreement
        description: Mean agreement with the gene's other guides; NULL if never compared.
      - name: mean_corr
        description: Mean Pearson correlation with the gene's other guides.
      - name: rms_difference
        description: Root mean square difference from their log fold changes.
      - name: is_most_discordant
        description: >-
          Whether this guide has the gene's largest rms_difference. NULL unless three guides were
          compared. Every such gene has one, however well its guides agree.
      - name: total_alignments
        description: Places in the genome that the guide matches, summed over the guide map.
      - name: n_other_genes
        description: How many other genes the guide map gives for this guide.
      - name: other_genes
        description: Their symbols, separated by commas.
