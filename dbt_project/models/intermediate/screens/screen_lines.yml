models:
  - name: screen_lines
    description: One row per measured line, with its position in profiles. Screened lines come first.
