models:
  - name: gene_exons
    description: >
      One row per stretch of a gene of `gene_loci` that is coding in some transcript. If the
      annotation has no CDS rows, the stretches are whole exons.
    columns:
      - {name: gene_id, data_type: varchar, description: '{{ doc("gene_id") }}'}
      - {name: start_pos, data_type: integer, description: '{{ doc("start_pos") }}'}
      - {name: end_pos, data_type: integer, description: '{{ doc("end_pos") }}'}
