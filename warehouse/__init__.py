"""Files in, releases out: the manifest, readers, release store, simulation and reports."""
