"""Finds the genes that a user means, by the SQL that resolves the labels of every input."""

from collections.abc import Sequence
from difflib import get_close_matches
from functools import cache

from jinja2 import Environment

from oncomart.warehouse.digests import PACKAGE_ROOT
from oncomart.warehouse.errors import OncomartError
from oncomart.warehouse.report.queries import Database, Row, all_genes, records

PROJECT = PACKAGE_ROOT / "dbt_project"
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
        hgnc_aliases as (from core.gene_aliases),
        labels as (
            select unnest($names::varchar[]) as gene_label, unnest(range(len($names))) as place
        ),
        {_matching_sql()}
        {FOUND}
    """
    return records(db, query, names=list(names))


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


@cache
def _matching_sql() -> str:
    """The model `gene_keys` and the macro `match_genes`, as parts of one query."""
    macros, keys = (
        (PROJECT / name).read_text(encoding="utf-8")
        for name in ("macros/sql/match_genes.sql", "models/intermediate/names/gene_keys.sql")
    )
    template = f"{macros} gene_keys as ({keys}), matched as ({{{{ match_genes('labels') }}}})"
    # This writes SQL from the project's own templates, so nothing is escaped as HTML.
    return Environment().from_string(template, {"ref": str}).render()
