"""Compares and copies whole releases."""

import shutil

import pandas as pd

from oncomart.warehouse.store.home import Home, open_database
from oncomart.warehouse.store.tables import RELATIONS

# These compare a release with the one before it.
RELATIVE_TABLES = {"release_changes"}


def copy_of(folder, target):
    return shutil.copytree(folder, target, symlinks=True)


def rows(home, query):
    with open_database(Home(home).database()) as connection:
        return connection.sql(query).fetchall()


def steps_run(home, kinds=("read", "fit")):
    found = rows(home, "select step from meta.steps where not is_reused")
    return {step for (step,) in found if step.split()[0] in kinds}


def assert_same_scores(home, other_home):
    """Every table of `scores`, to 1e-6. Returns how many rows were compared."""
    listing = f"select table_name from ({RELATIONS}) where schema_name = 'scores'"
    tables = {name for (name,) in rows(home, listing)} - RELATIVE_TABLES
    n_rows = 0
    with (
        open_database(Home(home).database()) as one,
        open_database(Home(other_home).database()) as other,
    ):
        for table in sorted(tables):
            first, second = (
                _sorted(side.sql(f"from scores.{table}").df()) for side in (one, other)
            )
            pd.testing.assert_frame_equal(first, second, rtol=1e-6, atol=1e-6, obj=table)
            n_rows += len(first)
    return n_rows


def _sorted(frame):
    keys_first = sorted(frame.columns, key=lambda column: frame[column].dtype.kind == "f")
    return frame.sort_values(keys_first).reset_index(drop=True)
