models:
  - name: screen_line_matches
    description: One row per line or screen label in any screens file, with its line and library.
