"""Fits of copy number, fusions and structural variants."""
