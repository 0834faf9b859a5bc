"""Readers turn input files into raw tables, and count every row that they leave out."""
