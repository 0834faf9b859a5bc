"""Readers of `gene_names`, of notes on genes and of the manifest's `genes` section."""
