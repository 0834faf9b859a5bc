"""Readers of the manifest's `screens` section."""

from oncomart.warehouse.readers.base import Reader

READERS: tuple[Reader, ...] = ()
