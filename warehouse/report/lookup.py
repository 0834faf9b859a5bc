"""Finds the genes and lines that a user means, by the SQL that resolves every input's labels."""

from collections.abc import Sequence
from difflib import get_close_matches
from functools import cache
from typing import TYPE_CHECKING

import duckdb
from jinja2 import Environment

from oncomart.warehouse.digests import PACKAGE_ROOT
from oncomart.warehouse.errors import OncomartError
from oncomart.warehouse.report.queries import Database, Row, all_genes, records

if TYPE_CHECKING:
    import pandas as pd

PROJECT = PACKAGE_ROOT / "dbt_project"
LINE_NAMES = ("model_id", "name", "ccle_name", "sanger_id", "cosmic_id")
# For up to this many names, it is faster to rank only the aliases that occur in them.
FEW_NAMES = 20
# A gene that HGNC lacks is known by the ID or the symbol that an input gave it.
FOUND = """
    select
        labels.gene_label as typed,
        case
            when genes.gene_id is null then coalesce(matched.reason, 'not in this release')
        end as reason,
        genes.*
    from labels
    join matched using (gene_label)
    left join genes on coalesce(
        (select own.gene_id from genes as own where own.gene_id = matched.gene_id),
        (
            select min(own.gene_id) from genes as own
            where upper(own.symbol) = upper(matched.symbol) and not matched.in_hgnc
                and own.in_hgnc is not true
        )
    ) = genes.gene_id
    order by labels.place
"""
HEIRS = """
    select distinct symbol, gene_id from core.gene_aliases join core.genes using (gene_id)
    where upper(alias) = upper(trim($typed)) qualify trust = min(trust) over () order by symbol
"""


def find_genes(db: Database, names: Sequence[str]) -> list[Row]:
    """For each name: `typed`, its row of `core.genes`, or else the `reason` that it has none."""
    query = f"""
        with
        genes as ({all_genes(db)}),
        hgnc_genes as (from core.genes where in_hgnc),
        hgnc_aliases as (
            from core.gene_aliases
            where len($names) > {FEW_NAMES} or contains(upper($text), upper(alias))
        ),
        labels as (
            select unnest($names::varchar[]) as gene_label, unnest(range(len($names))) as place
        ),
        gene_keys as ({_render("models/intermediate/names/gene_keys.sql")}),
        matched as ({_render("macros/sql/match_genes.sql", "match_genes('labels')")})
        {FOUND}
    """
    return records(db, query, names=list(names), text=" ".join(names[:FEW_NAMES]))


def find_gene(db: Database, typed: str) -> Row:
    """Its row of `core.genes`. An ID outranks a symbol, and that an old symbol or alias."""
    (found,) = find_genes(db, [typed])
    if found["reason"] is None:
        return {name: value for name, value in found.items() if name not in ("typed", "reason")}
    if len(heirs := records(db, HEIRS, typed=typed)) > 1:
        listed = ", ".join(f"{gene['symbol']} ({gene['gene_id']})" for gene in heirs)
        raise OncomartError(f"`{typed}` can mean several genes: {listed}. Name one of them")
    known = records(db, f"select symbol from ({all_genes(db)}) where symbol is not null")
    symbols = {gene["symbol"].upper(): gene["symbol"] for gene in known}
    if not symbols:
        raise OncomartError("this release has no genes: its manifest has no `screens` or `genes`")
    close = get_close_matches(typed.strip().upper(), symbols, n=5)
    near = ", ".join(symbols[match] for match in close)
    raise OncomartError(f"this release has no gene `{typed}`" + (f". Near: {near}" if near else ""))


def match_lines(lines: "pd.DataFrame", names: Sequence[str]) -> dict[str, list[str]]:
    """The IDs of the lines that each name can mean. `lines` has the columns `LINE_NAMES`."""
    query = f"""
        with
        labels as (select unnest($names::varchar[]) as line_label),
        lines as (select columns(*)::varchar, null::varchar as stripped_name from known),
        matched as ({_render("macros/sql/match_lines.sql", "match_lines('labels', 'lines')")})
        from matched
    """
    with duckdb.connect() as db:
        db.register("known", lines[list(LINE_NAMES)].astype("str"))
        return dict(db.execute(query, {"names": list(names)}).fetchall())


@cache
def _render(file: str, call: str = "") -> str:
    """A model, or a call of one of a file's macros. A `ref` becomes the model's bare name."""
    template = (PROJECT / file).read_text(encoding="utf-8") + (call and "{{" + call + "}}")
    # This writes SQL from the project's own templates, so nothing is escaped as HTML.
    return Environment().from_string(template, {"ref": str}).render()
