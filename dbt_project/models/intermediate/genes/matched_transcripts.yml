models:
  - name: matched_transcripts
    description: One row per locus of the transcripts file, with its gene and any reason to drop it.
