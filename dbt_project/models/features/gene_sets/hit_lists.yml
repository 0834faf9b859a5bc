models:
  - name: hit_lists
    description: >-
      One row per list of hits and gene that was screened for it. A line has one list, and a
      contrast one for each direction.
