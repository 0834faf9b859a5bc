"""The table that gives each drug's name and targets."""

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.base import InputFile, Sink
from oncomart.warehouse.readers.drugs import headers
from oncomart.warehouse.readers.role import Role, Signature, When, texts
from oncomart.warehouse.readers.screens.maps import whole_table
from oncomart.warehouse.readers.tables import Column, find_columns, with_options

TABLE = "raw.drug_descriptions"
COLUMNS = (
    Column("drug_id", headers.DRUG_ID, "id", required=False),
    Column("name", headers.DRUG_NAME, "id", required=False),
    Column("targets", headers.TARGETS, "id", required=False),
    Column("mechanism", headers.MECHANISM, "id", required=False),
)


def check(file: InputFile) -> None:
    found = find_columns(file.path, with_options(COLUMNS, file.options)).keys()
    if not found & {"drug_id", "name"}:
        problem = "no column names the drugs. Call one `drug`, or name it in the option `name`"
        raise InputError(file.path, problem)
    if "targets" not in found and not found >= {"drug_id", "name"}:
        problem = "no column holds targets. Call one `targets`, or name it in the option `targets`"
        raise InputError(file.path, problem)


def read(file: InputFile, sink: Sink) -> None:
    check(file)
    rows = whole_table(file, with_options(COLUMNS, file.options), sink)
    sink.count(len(rows))
    is_unnamed = rows["drug_id"].isna() & rows["name"].isna()
    if is_unnamed.any():
        sink.drop("no drug named", int(is_unnamed.sum()), f"line {rows['line'][is_unnamed].min()}")
    sink.write(TABLE, rows[~is_unnamed])


ROLES = (
    Role(
        "screens.drugs",
        "names and targets of the drugs",
        writes=(TABLE,),
        read=read,
        check=check,
        shape="list",
        needs=("screens.drug_response",),
        options=texts("drug_id", "name", "targets", "mechanism"),
        signatures=[
            Signature(
                "Drugs and their targets",
                [
                    When(header=[headers.DRUG_ID, headers.DRUG_NAME, headers.TARGETS]),
                    When(name="drugs|compounds", header=[headers.KNOWN_DRUG_NAME, headers.TARGETS]),
                ],
                rank=19,
            )
        ],
    ),
)
