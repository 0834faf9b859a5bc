"""A cancer-genomics warehouse. `refresh` builds a release, and `open` reads it."""

from oncomart.flows.api import Release, open, refresh
from oncomart.warehouse.errors import OncomartError

__all__ = ["OncomartError", "Release", "open", "refresh"]
