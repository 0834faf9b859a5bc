"""Readers of the manifest's `genomes` section."""

from oncomart.warehouse.readers.base import Reader

READERS: tuple[Reader, ...] = ()
