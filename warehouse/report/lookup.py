"""Finds the gene that a user means."""

import re
from difflib import get_close_matches

from oncomart.warehouse.errors import OncomartError
from oncomart.warehouse.report.queries import Database, Row, all_genes, records

NAMES = """
    select alias, gene_id, trust from core.gene_aliases
    union all
    select unnest([gene_id, entrez_id::varchar, ensembl_id]), gene_id, 1 from genes
    union all
    select symbol, gene_id, if(in_hgnc, 2, 5) from genes
"""
# `KRAS (3845)`, `NCBIGene:3845` and `ENSG00000133703.12` come down to the bare ID.
DECORATED_ID = re.compile(r"(?:.*\(|NCBIGENE:|ENSEMBL:)?(\d+|ENSG\d+|HGNC:\d+)(?:\.\d+)?\)?")


def find_gene(db: Database, typed: str) -> Row:
    """Its row of `core.genes`. An ID outranks a symbol, and that an old symbol or alias."""
    name, genes = typed.strip().upper(), f"with genes as ({all_genes(db)})"
    if decorated := DECORATED_ID.fullmatch(name):
        name = decorated[1]
    found = records(
        db,
        f"""
        {genes} select distinct genes.* from ({NAMES}) as names join genes using (gene_id)
        where upper(alias) = $name qualify trust = min(trust) over () order by genes.symbol
        """,
        name=name,
    )
    if len(found) == 1:
        return found[0]
    if found:
        heirs = ", ".join(f"{gene['symbol']} ({gene['gene_id']})" for gene in found)
        raise OncomartError(f"`{typed}` can mean several genes: {heirs}. Name one of them")
    known = records(db, f"{genes} select symbol from genes where symbol is not null")
    symbols = {gene["symbol"].upper(): gene["symbol"] for gene in known}
    if not symbols:
        raise OncomartError("this release has no genes: its manifest has no `screens` or `genes`")
    near = ", ".join(symbols[match] for match in get_close_matches(name, symbols, n=5))
    raise OncomartError(f"this release has no gene `{typed}`" + (f". Near: {near}" if near else ""))
