"""Each guide's gene, position and pool, from the count table and the library file."""

import re
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path

import pandas as pd
import pyarrow as pa

from oncomart.warehouse.errors import InputError, suggestion
from oncomart.warehouse.readers.base import InputFile
from oncomart.warehouse.readers.screens import headers
from oncomart.warehouse.readers.screens.maps import whole_table
from oncomart.warehouse.readers.tables import Column, peek, read_columns

SEQUENCE = ("sequence", "seq", "sgRNA_sequence", "sgRNA Target Sequence", "Barcode Sequence")
GUIDE = (
    *(*headers.GUIDE, "sgRNA_id", "sgRNA_name", "gRNA", "gRNA_id", "guide_name", "CODE", "id"),
    *("Row Barcode", *SEQUENCE),
)
GENE = (
    *(*headers.SYMBOL, "GENES", "Target Gene Symbol", "Annotated Gene Symbol", "target_gene"),
    *(*headers.GENE_ID, "Annotated Gene ID"),
)
PLACE = (
    Column("chrom", ("chrom", "chr", "CHRM", "chromosome"), "id", required=False),
    Column("position", ("position", "pos", "STARTpos", "start"), "number", required=False),
    Column("pool", ("pool", "subpool", "sublibrary"), "id", required=False),
)
LIBRARY = (
    Column("guide", GUIDE),
    Column("gene_label", GENE, "id"),
    *PLACE,
    Column("sequence", SEQUENCE, required=False),
    Column("alignment", ("GenomeAlignment",), required=False),
    Column("is_used", ("UsedByChronos", "used"), "flag", required=False),
)
CONTROL = re.compile(
    r"non?[-_ ]?target|control|safe|intergenic|olfactory|non[-_]?gene|no[-_](site|current)|scrambl"
    r"|^(ctrl[-_ ]?\d|(sg)?(ntc?|neg|aavs1|h?rosa26|lacz|luc(iferase)?|e?gfp)([-_ ]\d+)?$)",
    re.IGNORECASE,
)
_BASES = re.compile(r"[ACGT]{17,}", re.IGNORECASE)
# chr3_138742712_- in DepMap's maps, and A1BG_CCDS12976.1_ex3_19:58862927-... in Sanger's names.
_SITE = r"(?:chr(?=\w\w?_)|chr(?=\w\w?:)|(?:^|_)(?=\w\w?:))(\d\d?|X|Y)[_:](\d{3,})"
# CTRL is also a protease. No library spends this many guides on it.
_MOST_GUIDES_OF_CTRL = 12
# The start of a guide's name, as in HGLibA_00001, is a pool's if it is that of so many genes.
_FEWEST_GENES_OF_POOL, _MOST_POOLS = 10, 24


def read_library(file: InputFile) -> pd.DataFrame | None:
    path = file.options.get("library") or file.options.get("guide_map")
    if path is None:
        return None
    if columns := _unnamed_columns(path):
        rows = pa.Table.from_batches(read_columns(path, columns, header=False)).to_pandas()
        return rows.reindex(columns=[column.name for column in LIBRARY])
    return whole_table(replace(file, path=path, options={}), LIBRARY)


def _unnamed_columns(path: Path) -> list[Column]:
    """MAGeCK's library has no header, and lists each guide's name, sequence and gene."""
    first = next(iter(peek(path, header=False).rows), [])
    guide, gene = LIBRARY[:2]
    if len(first) >= 3 and _BASES.fullmatch(first[1]):
        return [guide, Column("sequence"), gene]
    return [guide, gene] if len(first) == 2 and _BASES.fullmatch(first[0]) else []


def keyed_as(library: pd.DataFrame, names: pd.Series | pd.Index) -> pd.DataFrame:
    """The library, with `guide` holding sequences if the count table names guides by them."""
    by_name, by_sequence = (library[key].isin(names).sum() for key in ("guide", "sequence"))
    return library.assign(guide=library["sequence"]) if by_sequence > by_name else library


def annotate(
    file: InputFile, guides: pd.DataFrame, library: pd.DataFrame | None
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """`guides` (the table's labels, a row each) with what is known of them; and their genes."""
    names, own = guides["guide"], guides.dropna(subset="guide")
    if library is not None:
        library = keyed_as(library, names)
        library = library[library["guide"].isin(names)]
        if library.empty:
            problem = f"none of its guides is in its library file (one is {names.iloc[0]!r})"
            raise InputError(file.path, f"{problem}. Is that for another library?")
        named = library["guide"][library["gene_label"].notna()]
        own = pd.concat(
            [library, own.assign(gene_label=own["gene_label"].mask(own["guide"].isin(named)))]
        )
    own = own.reindex(columns=[column.name for column in LIBRARY])
    rows = own.groupby("guide").first().reindex(names).reset_index()
    genes = rows["gene_label"].astype("str")
    is_control = _is_control(file, genes.fillna(names))
    sites = rows["alignment"].astype("str").fillna(names).str.extract(_SITE)
    chroms = rows["chrom"].astype("str").str.replace("(?i)^chr", "", regex=True)
    pools = rows["pool"].astype("str")
    described = {
        "guide": names,
        "is_control": is_control,
        "is_used": rows["is_used"].astype("boolean"),
        "chrom": chroms.fillna(sites[0]),
        "position": rows["position"].astype(float).fillna(sites[1].astype(float)),
        "pool": pools if pools.notna().any() else _pools_in_names(names, genes.mask(is_control)),
        "row_number": guides.index,
    }
    targets = own.loc[~own["guide"].isin(names[is_control]), ["guide", "gene_label"]]
    return pd.DataFrame(described), targets.dropna().drop_duplicates()


def _is_control(file: InputFile, labels: pd.Series) -> pd.Series:
    distinct = labels.dropna().unique().tolist()
    controls = [label for label in distinct if CONTROL.search(label)]
    for pattern in file.options.get("control_guides", ()):
        found = [label for label in distinct if fnmatchcase(label.lower(), pattern.lower())]
        if not found:
            problem = f"no guide has the gene {pattern!r}, which `control_guides` names"
            raise InputError(file.path, f"{problem}. {suggestion(pattern, distinct)}")
        controls += found
    is_ctrl = labels.str.upper() == "CTRL"
    return labels.isin(controls) | (is_ctrl & (is_ctrl.sum() > _MOST_GUIDES_OF_CTRL))


def _pools_in_names(names: pd.Series, genes: pd.Series) -> pd.Series:
    prefixes = names.str.replace(r"[-_.:].*", "", regex=True)
    n_genes = genes.groupby(prefixes).nunique()
    pools = n_genes.index[n_genes >= _FEWEST_GENES_OF_POOL]
    are_pools = 1 < len(pools) <= _MOST_POOLS and prefixes[genes.notna()].isin(pools).mean() > 0.9
    return prefixes.where(prefixes.isin(pools) & are_pools)
