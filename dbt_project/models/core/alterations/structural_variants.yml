models:
  - name: structural_variants
    description: >
      One row per sample and junction. A pair of breakends is one junction, and so is one that two
      files report within 100 bases.
    columns:
      - name: sample_id
        data_type: varchar
        data_tests: [{relationships: {arguments: {to: ref('samples'), field: sample_id}}}]
        description: '{{ doc("sample_id") }}'
      - name: chrom1
        data_type: varchar
        description: The chromosome of the breakpoint that comes first in the genome.
      - name: position1
        data_type: integer
        description: The position of the first breakpoint, counted from 1.
      - name: strand1
        data_type: varchar
        description: >
          `+` if the sequence before the position is joined, and `-` if the sequence after it is.
          NULL if the file does not tell.
      - name: chrom2
        data_type: varchar
        description: >
          The chromosome of the other breakpoint. NULL for an insertion or a single breakend.
      - name: position2
        data_type: integer
        description: The position of the other breakpoint, counted from 1.
      - name: strand2
        data_type: varchar
        description: As `strand1`, for the other breakpoint.
      - name: kind
        data_type: varchar
        description: >
          By the strands: `deletion`, `duplication`, `inversion` or `translocation`. Otherwise
          `insertion`, `single breakend` or `unknown`.
