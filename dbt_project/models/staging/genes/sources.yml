sources:
  - name: raw
    tables:
      - name: gene_names
        description: One row per HGNC entry that is not withdrawn, as written.
        columns:
          - {name: line, data_type: bigint}
          - {name: hgnc_id, data_type: varchar}
          - {name: symbol, data_type: varchar}
          - {name: name, data_type: varchar}
          - {name: locus_type, data_type: varchar}
          - {name: locus_group, data_type: varchar}
          - {name: location, data_type: varchar}
          - {name: aliases, data_type: varchar}
          - {name: previous_symbols, data_type: varchar}
          - {name: entrez_id, data_type: varchar}
          - {name: ensembl_id, data_type: varchar}
          - {name: supplied_entrez_id, data_type: varchar}
          - {name: supplied_ensembl_id, data_type: varchar}
      - name: label_rows
        description: One row per row of a labels file that is within its tier.
        columns:
          - {name: role, data_type: varchar}
          - {name: file, data_type: varchar}
          - {name: gene_label, data_type: varchar}
          - {name: tier, data_type: integer}
          - {name: cancer_role, data_type: varchar}
          - {name: cohort, data_type: varchar}
      - name: property_rows
        description: >-
          One row per row of a properties file. The lists follow `property_columns.position`.
        columns:
          - {name: role, data_type: varchar}
          - {name: file, data_type: varchar}
          - {name: file_index, data_type: integer}
          - {name: line, data_type: bigint}
          - {name: gene_label, data_type: varchar}
          - {name: numbers, data_type: "double[]"}
          - {name: categories, data_type: "varchar[]"}
      - name: property_columns
        description: One row per entry of `properties` and column that its options let through.
        columns:
          - {name: file, data_type: varchar}
          - {name: file_index, data_type: integer}
          - {name: file_stem, data_type: varchar}
          - {name: property_group, data_type: varchar}
          - {name: position, data_type: integer}
          - {name: property, data_type: varchar}
          - {name: kind, data_type: varchar}
      - name: transcript_rows
        description: >-
          One row per row of a BioMart export, or per gene, transcript or exon of an annotation.
          Positions count from 1 and include the end.
        columns:
          - {name: role, data_type: varchar}
          - {name: file, data_type: varchar}
          - {name: gene_label, data_type: varchar}
          - {name: source_gene, data_type: varchar}
          - {name: gene_start, data_type: bigint}
          - {name: gene_end, data_type: bigint}
          - {name: gc_content, data_type: double}
          - {name: transcript_count, data_type: bigint}
          - {name: transcript_id, data_type: varchar}
          - {name: transcript_length, data_type: bigint}
          - {name: exon, data_type: varchar}
          - {name: exon_start, data_type: bigint}
          - {name: exon_end, data_type: bigint}
          - {name: go_term, data_type: varchar}
      - name: interactions
        description: >-
          One row per row of a network file; of BioGRID's, the physical ones between human genes.
        columns:
          - {name: role, data_type: varchar}
          - {name: file, data_type: varchar}
          - {name: file_index, data_type: integer}
          - {name: network, data_type: varchar}
          - {name: gene_label_1, data_type: varchar}
          - {name: gene_label_2, data_type: varchar}
      - name: pathway_members
        description: One row per gene of each line of a GMT file.
        columns:
          - {name: role, data_type: varchar}
          - {name: file, data_type: varchar}
          - {name: pathway, data_type: varchar}
          - {name: accession, data_type: varchar}
          - {name: gene_label, data_type: varchar}
      - name: ohnolog_rows
        description: One row per pair of ohnologs, or per gene of a plain list.
        columns:
          - {name: role, data_type: varchar}
          - {name: file, data_type: varchar}
          - {name: stringency, data_type: varchar}
          - {name: gene_label_1, data_type: varchar}
          - {name: gene_label_2, data_type: varchar}
      - name: publication_rows
        description: One row per human gene and paper, or per row of a table of counts.
        columns:
          - {name: role, data_type: varchar}
          - {name: file, data_type: varchar}
          - {name: gene_label, data_type: varchar}
          - {name: pubmed_id, data_type: bigint}
          - {name: publications, data_type: bigint}
  - name: results
    tables:
      - name: centralities
        description: One row per network and gene that has an edge in it.
        columns:
          - {name: network, data_type: varchar}
          - {name: gene_id, data_type: varchar}
          - {name: degree, data_type: double}
          - {name: closeness, data_type: double}
          - {name: betweenness, data_type: double}
