models:
  - name: gene_labels
    description: One row per label set and known cancer gene in it.
    data_tests: [{grain: {arguments: {columns: [label_set, gene_id]}}}]
    columns:
      - {name: label_set, description: "`labels` or `later_labels`."}
      - {name: gene_id, description: '{{ doc("gene_id") }}'}
      - {name: tier, description: The census tier; NULL if the file has none.}
      - name: is_oncogene
        description: Whether this role wins or ties the vote of cohorts; NULL if the file has no roles.
      - name: is_tumour_suppressor
        description: Whether this role wins or ties the vote of cohorts; NULL if the file has no roles.

  - name: network_edges
    description: One row per network and unordered pair of different HGNC genes that interact.
    data_tests: [{grain: {arguments: {columns: [network, gene_id_1, gene_id_2]}}}]
    columns:
      - {name: network, description: Its name in the manifest.}
      - {name: network_order, description: "Its place in the manifest, from 0."}
      - {name: gene_id_1, description: The gene whose ID sorts first.}
      - {name: gene_id_2, description: The other gene.}

  - name: gene_pathways
    description: One row per pathway and gene in it.
    data_tests: [{grain: {arguments: {columns: [pathway_id, gene_id]}}}]
    columns:
      - {name: pathway_id, description: "The accession if the file gives one, else the name."}
      - {name: pathway, description: The pathway's name.}
      - {name: gene_id, description: '{{ doc("gene_id") }}'}

  - name: gene_terms
    description: One row per gene and Gene Ontology term that the BioMart export gives it.
    data_tests: [{grain: {arguments: {columns: [gene_id, term]}}}]
    columns:
      - {name: gene_id, description: '{{ doc("gene_id") }}'}
      - {name: term, description: "The accession, such as `GO:0003723`."}

  - name: ohnologs
    description: One row per stringency and gene kept from a whole-genome duplication.
    data_tests: [{grain: {arguments: {columns: [stringency, gene_id]}}}]
    columns:
      - {name: stringency, description: The file's name in the manifest.}
      - {name: gene_id, description: '{{ doc("gene_id") }}'}

  - name: ohnolog_pairs
    description: One row per stringency and unordered pair of ohnologs. A plain list gives none.
    data_tests: [{grain: {arguments: {columns: [stringency, gene_id_1, gene_id_2]}}}]
    columns:
      - {name: stringency, description: The file's name in the manifest.}
      - {name: gene_id_1, description: The gene whose ID sorts first.}
      - {name: gene_id_2, description: The other gene.}

  - name: gene_publications
    description: One row per gene that the publications file names.
    data_tests: [{grain: {arguments: {columns: [gene_id]}}}]
    columns:
      - {name: gene_id, description: '{{ doc("gene_id") }}'}
      - {name: publications, description: "Its distinct papers, or the sum of its counts."}
