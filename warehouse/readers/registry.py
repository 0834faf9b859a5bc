"""The reader of each manifest role."""

from oncomart.warehouse.readers import counts, genes, genomes, screens

READERS = {
    reader.role: reader
    for section in (genes, screens, counts, genomes)
    for reader in section.READERS
}
