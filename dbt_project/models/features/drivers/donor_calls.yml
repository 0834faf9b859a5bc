models:
  - name: donor_calls
    description: One row per subtype, donor and coding call, however many of the donor's samples have it.
    columns:
      - {name: subtype, description: '{{ doc("subtype") }}'}
      - {name: donor_id, description: The patient.}
      - {name: gene_id, description: '{{ doc("gene_id") }}'}
      - {name: chrom, description: '{{ doc("chrom") }}'}
      - {name: position, description: As in `mutations`.}
      - {name: ref, description: As in `mutations`.}
      - {name: alt, description: As in `mutations`.}
      - {name: symbol, description: '{{ doc("symbol") }}'}
      - {name: effect, description: As in `mutation_genes`.}
      - {name: protein_change, description: As in `mutation_genes`.}
      - {name: site, description: "The codon, or where no file gives it the position, negated."}
