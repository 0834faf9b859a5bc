"""Fits that ready the tumours' calls."""
