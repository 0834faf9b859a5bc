from contextlib import suppress

import pytest
from hypothesis import given, settings

from oncomart.warehouse.build.sink import WARNINGS
from oncomart.warehouse.errors import InputError
from oncomart.warehouse.roles import ROLES
from tests.warehouse.readers.tables.forms import FORMS
from tests.warehouse.readers.tables.mangling import mangled
from tests.warehouse.readers.tables.role_samples import OTHER_FILES, TABLES, read_as

SAMPLES = [*TABLES.items(), *OTHER_FILES]


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("readers") / "input"


def test_every_role_has_a_reader_and_a_sample():
    assert set(ROLES) == {role for role, _ in SAMPLES}


@pytest.mark.parametrize("role", TABLES)
def test_every_form_of_a_table_gives_the_same_rows(path, role):
    path.write_text(TABLES[role])
    clean = read_as(role, path).content()
    assert clean[-1]
    differing = {}
    for name, save in FORMS.items():
        path.write_bytes(save([line.split(",") for line in TABLES[role].splitlines()]))
        try:
            found = read_as(role, path).content()
        except InputError as error:
            found = error.problem
        if found != clean:
            differing[name] = found
    assert not differing


@pytest.mark.parametrize(("role", "text"), SAMPLES, ids=[role for role, _ in SAMPLES])
def test_damaged_files_give_rows_or_our_own_error(path, role, text):
    path.write_text(text)
    assert read_as(role, path).n_read

    @settings(max_examples=30)
    @given(mangled(text.encode()))
    def read(data):
        path.write_bytes(data)
        with suppress(InputError):
            assert set(read_as(role, path).tables) <= {*ROLES[role].writes, WARNINGS}

    read()
