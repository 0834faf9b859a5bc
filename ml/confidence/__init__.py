"""How far a gene's CRISPR profile can be trusted."""
