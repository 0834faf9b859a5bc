"""Which lines need a gene, and which genes are needed together."""
