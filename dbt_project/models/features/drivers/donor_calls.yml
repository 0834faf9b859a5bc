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
      - {name: batch, description: The batch of the sample that has the call.}
      - {name: symbol, description: '{{ doc("symbol") }}'}
      - {name: effect, description: As in `mutation_genes`.}
      - {name: protein_change, description: As in `mutation_genes`.}
      - {name: site, description: "The codon, or where no file gives it the position, negated."}
      - name: relative_fraction
        description: >
          The call's allele fraction over the median of its sample's calls, in the donor's sample
          where that is highest. NULL for a silent call, and where the files give no fractions.
