"""Readers of the manifest's `genomes` section."""
