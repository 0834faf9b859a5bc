"""The sections of a manifest, and what each answers."""

SECTIONS = {"screens": "Gene confidence", "genes": "Cancer genes", "genomes": "Tumour subtypes"}
