"""The refresh, the analyses of a published release, the Python API and the command line."""
