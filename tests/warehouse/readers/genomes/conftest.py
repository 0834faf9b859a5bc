import pytest

from tests.warehouse.readers.genomes.reading import read


@pytest.fixture
def read_text(tmp_path):
    def write_and_read(role, content, name="input.txt", **options):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read(role, path, **options)

    return write_and_read
