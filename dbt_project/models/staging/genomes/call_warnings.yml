models:
  - name: call_warnings
    description: One row per sample without calls, and per mutations file that lost most of its own.
