"""What a published release knows of a list of genes."""

from collections.abc import Iterable
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

import duckdb
import pandas as pd

from oncomart.ml.gene_sets.settings import GeneSetsSettings
from oncomart.warehouse.errors import OncomartError
from oncomart.warehouse.readers.genes.identifiers import GENE_HEADERS, GeneTable, listed_gene
from oncomart.warehouse.readers.tables import peek
from oncomart.warehouse.report.lookup import find_genes
from oncomart.warehouse.store.home import Home
from oncomart.warehouse.store.tables import published_tables

Genes = str | PathLike[str] | Iterable[str]
"""Names, or the path of a file that lists them."""
TARGETS = """
    select targets.*
    from (select unnest($ids::varchar[]) as gene_id, unnest(range(len($ids))) as place) as listed
    join scores.targets as targets using (gene_id)
    order by listed.place
"""
# The first of these that has rows says which genes a list could have come from.
BACKGROUNDS = {
    "screened genes": "select gene_id from scores.targets where n_models is not null",
    "genes of the contrasts": "select distinct gene_id from scores.screen_contrasts",
    "protein-coding genes": "select gene_id from core.genes where is_protein_coding",
}


@dataclass(frozen=True)
class GeneList:
    targets: pd.DataFrame
    """The genes' rows of `scores.targets`, in the order of the list."""
    unmatched: dict[str, str]
    """The reason for each name that is no gene of the release."""
    enrichment: pd.DataFrame | None
    """One row per gene set, the most significant first, if that was asked for."""
    notes: list[str]


def look_up(
    genes: Genes,
    home: Path | str | None = None,
    *,
    enrichment: bool = False,
    background: Genes | None = None,
) -> GeneList:
    """`background` are the genes that could have been on the list: by default the screened ones."""
    if background is not None and not enrichment:
        raise OncomartError("--background goes with --enrichment")
    with Home(None if home is None else Path(home)).connect(sealed=False) as db:
        found, unmatched = _matched(db, genes)
        targets = db.execute(TARGETS, {"ids": found["gene_id"].tolist()}).df()
        by_reason = pd.Series(unmatched, dtype="str")
        notes = [
            f"Not matched ({reason}): {', '.join(names.index)}"
            for reason, names in by_reason.groupby(by_reason)
        ]
        if len(unscored := found["symbol"][~found["gene_id"].isin(targets["gene_id"])]):
            notes.append(f"Not scored by any analysis of this release: {', '.join(unscored)}")
        if not enrichment:
            return GeneList(targets, unmatched, None, notes)
        sets, remarks = _gene_sets(db, found, background)
    return GeneList(targets, unmatched, sets, notes + remarks)


def _matched(db: duckdb.DuckDBPyConnection, genes: Genes) -> tuple[pd.DataFrame, dict[str, str]]:
    names = _read_names(Path(genes)) if isinstance(genes, str | PathLike) else [*map(str, genes)]
    if not names:
        raise OncomartError("the list names no gene")
    rows = pd.DataFrame(find_genes(db, names))
    is_found = rows["reason"].isna()
    if not is_found.any():
        raise OncomartError(
            f"no name in the list is a gene of this release (one is `{names[0]}`). Name human "
            "genes by symbol, or by HGNC, NCBI or Ensembl gene ID"
        )
    unmatched = dict(zip(rows["typed"][~is_found], rows["reason"][~is_found], strict=True))
    return rows.loc[is_found, ["gene_id", "symbol"]].drop_duplicates(), unmatched


def _read_names(path: Path) -> list[str]:
    gene = listed_gene(peek(path, GENE_HEADERS))
    table = GeneTable(path, [gene]) if gene else GeneTable.by_content(path, 1)
    return [name for batch in table.batches() for name in batch["gene_label"].to_pylist() if name]


def _gene_sets(
    db: duckdb.DuckDBPyConnection, found: pd.DataFrame, background: Genes | None
) -> tuple[pd.DataFrame, list[str]]:
    from oncomart.ml.gene_sets.enrichment import enrichment

    if "gene_set_members" not in {table.name for table in published_tables(db)}:
        raise OncomartError("this release was made before gene sets were tested. Refresh it")
    members = db.sql("from core.gene_set_members order by all").df()
    if members.empty:
        raise OncomartError("this release has no gene sets: its manifest needs `gene_sets`")
    notes = []
    if background is None:
        offers = ((kind, db.sql(query).df()) for kind, query in BACKGROUNDS.items())
        kind, pool = next((own for own in offers if len(own[1])), ("genes of the sets", members))
    else:
        kind, (pool, unmatched) = "genes of the background", _matched(db, background)
        if unmatched:
            notes.append(f"{len(unmatched):,} names of the background were not matched")
    ids = members["gene_id"][members["gene_id"].isin(pool["gene_id"])].unique()
    is_tested = found["gene_id"].isin(ids)
    if not is_tested.any():
        raise OncomartError(f"no listed gene is both in a gene set and among the {kind}")
    notes.append(f"Tested {is_tested.sum():,} genes against the {len(ids):,} {kind} in any set")
    if not is_tested.all():
        others = ", ".join(found["symbol"][~is_tested])
        notes.append(f"In no set, or not among the {kind}: {others}")
    return enrichment(found, ids, members, GeneSetsSettings.model_validate({})), notes
