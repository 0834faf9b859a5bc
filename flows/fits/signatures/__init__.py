"""The fit of mutational signatures, and what it shares with `classify`."""
