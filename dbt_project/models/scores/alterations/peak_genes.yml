models:
  - name: peak_genes
    description: One row per peak of `copy_number_peaks` and protein-coding gene that overlaps it.
    columns:
      - name: subtype
        data_type: varchar
        description: The tumour subtype, or `all` for the whole cohort.
      - name: kind
        data_type: varchar
        description: "`gain` or `loss`."
      - {name: chrom, data_type: varchar, description: '{{ doc("chrom") }}'}
      - name: summit
        data_type: integer
        description: >
          The position with the highest score. With the subtype, kind and chromosome it identifies
          the peak.
      - {name: gene_id, data_type: varchar, description: '{{ doc("gene_id") }}'}
      - {name: symbol, data_type: varchar, description: '{{ doc("symbol") }}'}
      - name: distance
        data_type: integer
        description: The bases between the gene and the summit. 0 if the summit lies in the gene.
      - name: fdr
        data_type: double
        description: The false discovery rate of the peak.
