"""A lab's own screens as read counts of guides, with what describes their samples and guides."""

from oncomart.warehouse.readers.base import Reader
from oncomart.warehouse.readers.counts.counts import check, read

READERS = (Reader("screens.read_counts", ("raw.count_guides", "raw.count_samples"), read, check),)
