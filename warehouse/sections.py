"""The sections of a manifest, and what each answers."""

SECTIONS = {
    "screens": "The analysis of screens",
    "genes": "The prediction of cancer genes",
    "genomes": "The analysis of tumours",
}
