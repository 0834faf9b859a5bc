"""Steps that hand tables to an analysis and take its results back."""
