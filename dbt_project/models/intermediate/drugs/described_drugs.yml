models:
  - name: described_drugs
    description: >-
      One row per tested drug and description of it. `screens.drugs` outranks what a table of
      responses says. A name outranks an ID, since two sources may use one number for two drugs.
