sources:
  - name: raw
    tables:
      - name: samples
        description: One row per sample of the sample sheet.
        columns:
          - {name: sample_id, data_type: varchar}
          - {name: donor_id, data_type: varchar}
          - {name: subtype, data_type: varchar}
      - name: calls
        description: One row per allele, tumour and row of a mutations file, spelled as in MAF.
        columns:
          - {name: file_index, data_type: integer}
          - {name: sample_label, data_type: varchar}
          - {name: chrom, data_type: varchar}
          - {name: position, data_type: integer}
          - {name: ref, data_type: varchar}
          - {name: alt, data_type: varchar}
          - {name: filter, data_type: varchar}
          - {name: is_inherited, data_type: boolean}
          - {name: population_af, data_type: float}
          - {name: allele_fraction, data_type: float}
          - {name: severity, data_type: smallint}
          - {name: consequence, data_type: varchar}
          - {name: impact, data_type: varchar}
      - name: call_labels
        description: One row per name under which the sample sheet may list a tumour of a file.
        columns:
          - {name: file, data_type: varchar}
          - {name: file_index, data_type: integer}
          - {name: sample_label, data_type: varchar}
          - {name: name, data_type: varchar}
          - {name: preference, data_type: integer}
          - {name: is_named, data_type: boolean}
          - {name: n_calls, data_type: bigint}
          - {name: has_substitutions, data_type: boolean}
      - name: assembly
        description: One row per chromosome of the manifest's build.
        columns:
          - {name: chrom, data_type: varchar}
          - {name: length, data_type: integer}
          - {name: is_autosome, data_type: boolean}
      - name: gene_parts
        description: One row per gene, transcript or exon of the annotation (0-based, half-open).
        columns:
          - {name: gene_id, data_type: varchar}
          - {name: symbol, data_type: varchar}
          - {name: biotype, data_type: varchar}
          - {name: feature, data_type: varchar}
          - {name: chrom, data_type: varchar}
          - {name: start_pos, data_type: integer}
          - {name: end_pos, data_type: integer}
      - name: regulatory_features
        description: One row per regulatory feature (0-based, half-open).
        columns:
          - {name: chrom, data_type: varchar}
          - {name: start_pos, data_type: integer}
          - {name: end_pos, data_type: integer}
      - name: bands
        description: One row per cytoband (0-based, half-open).
        columns:
          - {name: chrom, data_type: varchar}
          - {name: start_pos, data_type: integer}
          - {name: end_pos, data_type: integer}
          - {name: band, data_type: varchar}
      - name: sample_feature_values
        description: One row per cell of the sample features.
        columns:
          - {name: sample_id, data_type: varchar}
          - {name: feature, data_type: varchar}
          - {name: value, data_type: double}
      - name: genomes_filter_settings
        description: One row.
        columns:
          - {name: max_population_af, data_type: double}
      - name: genomes_load_settings
        description: One row.
        columns:
          - {name: window_size, data_type: integer}
      - name: genomes_sample_settings
        description: One row.
        columns:
          - {name: subtypes, data_type: 'varchar[]'}
  - name: results
    tables:
      - name: contexts
        description: One row per sample and trinucleotide context.
        columns:
          - {name: sample_id, data_type: varchar}
          - {name: context, data_type: varchar}
          - {name: mutations, data_type: bigint}
