"""Copy number, fusions and structural variants."""
