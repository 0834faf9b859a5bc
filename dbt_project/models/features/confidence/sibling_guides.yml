models:
  - name: sibling_guides
    description: One row per pair of one gene's measured guides.
