"""Readers of the manifest's `genes` section."""

from oncomart.warehouse.readers.base import Reader

READERS: tuple[Reader, ...] = ()
