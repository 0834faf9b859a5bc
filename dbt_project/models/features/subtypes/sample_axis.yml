models:
  - name: sample_axis
    description: >-
      One row per sample: `sample_index`, its row from 0 in the models' matrices, and its calls on
      autosomes, in all and in exons.
