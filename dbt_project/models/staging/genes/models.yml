models:
  - name: hgnc_genes
    description: One row per approved HGNC gene.
  - name: gene_keys
    description: >-
      One row per ID or upper-cased name that HGNC knows, with the gene that has the most trusted
      claim to it. `gene_id` is NULL where several genes tie.
  - name: matched_labels
    description: One row per row of a labels file, with its gene or the reason to drop it.
  - name: matched_properties
    description: One row per row of a properties file, with its gene and any reason to drop it.
  - name: matched_transcripts
    description: One row per locus of the transcripts file, with its gene and any reason to drop it.
  - name: matched_interactions
    description: One row per row of a network file, with its genes and any reason to drop it.
  - name: matched_pathways
    description: One row per member of a gene set, with its gene and any reason to drop it.
  - name: matched_ohnologs
    description: One row per row of an ohnologs file, with its genes and why any is lacking.
  - name: matched_publications
    description: One row per gene label of the publications file, with its gene or why it has none.
  - name: transcript_features
    description: >-
      One row per gene of the transcripts file. `exon_count` is that of the transcript with most
      exons, and `transcript_length_sd` the sample standard deviation (NULL for one transcript).
  - name: genes_dropped
    description: One row per role and reason for which SQL leaves rows of gene files out.
