"""CRISPR and RNAi screens, and what is known of their cell lines."""
