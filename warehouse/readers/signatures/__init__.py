"""Readers of mutational signatures, and of the tumours' counts that they are fitted to."""
