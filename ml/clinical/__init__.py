"""What sets tumours apart: pairs of altered genes, survival, and two groups compared."""
