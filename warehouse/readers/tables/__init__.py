"""Delimited text, spreadsheets and Parquet, as users really save them."""
