"""Reads a manifest without looking into its files."""

from oncomart.warehouse.errors import InputErrors
from oncomart.warehouse.manifest import inspect_manifest


def load_manifest(path):
    manifest, problems = inspect_manifest(path)
    if problems:
        raise InputErrors(problems)
    return manifest
