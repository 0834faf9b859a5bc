models:
  - name: transcript_features
    description: >-
      One row per gene of the transcripts file. `exon_count` is that of the transcript with most
      exons, and `transcript_length_sd` the sample standard deviation (NULL for one transcript).
