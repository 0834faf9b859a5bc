from pathlib import Path

import pytest

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.base import InputFile
from oncomart.warehouse.readers.parallel import read_in_order

SIZES = [300, 0, 1, 40, 300, 2, 300]
FILES = [InputFile("role", Path(str(at)), index=at) for at in range(len(SIZES))]


class Log(list):
    count = list.append


def read(file, sink):
    for row in range(SIZES[file.index]):
        sink.count((file.index, row))


@pytest.mark.parametrize("threads", [1, 2, 8])
def test_rows_arrive_in_the_order_of_the_files(threads):
    log = Log()
    assert list(read_in_order(read, FILES, [log] * len(FILES), threads)) == list(range(len(FILES)))
    assert log == [(at, row) for at, size in enumerate(SIZES) for row in range(size)]


@pytest.mark.parametrize("threads", [1, 8])
def test_the_first_faulty_file_is_named_and_the_others_stop(threads):
    def fail(file, sink):
        read(file, sink)
        if file.index in (3, 5):
            raise InputError(file.path, "faulty")

    with pytest.raises(InputError, match="3: faulty"):
        list(read_in_order(fail, FILES, [Log()] * len(FILES), threads))
