from tests.warehouse.readers.genomes.conftest import read_text

__all__ = ["read_text"]
