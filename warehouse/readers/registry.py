"""The reader of each manifest role."""

from oncomart.warehouse.readers import genes, genomes, screens

READERS = {
    reader.role: reader for section in (genes, screens, genomes) for reader in section.READERS
}
