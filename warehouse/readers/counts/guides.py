"""Each guide's gene and position, from the count table and the library file."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.base import InputFile
from oncomart.warehouse.readers.screens import headers
from oncomart.warehouse.readers.screens.maps import whole_table
from oncomart.warehouse.readers.tables import Column

GUIDE = (*headers.GUIDE, "sgRNA_id", "sgRNA_name", "gRNA", "gRNA_id", "guide_name", "CODE", "id")
GENE = (*headers.SYMBOL, "GENES", "Target Gene Symbol", "target_gene", *headers.GENE_ID)
LIBRARY = (
    Column("guide", GUIDE),
    Column("gene_label", GENE, "id"),
    Column("chrom", ("chrom", "chr", "CHRM", "chromosome"), "id", required=False),
    Column("position", ("position", "pos", "STARTpos", "start"), "number", required=False),
    Column("alignment", ("GenomeAlignment",), required=False),
    Column("is_used", ("UsedByChronos", "used"), "flag", required=False),
)
CONTROL = re.compile(
    r"non?[-_ ]?target|control|safe|intergenic|olfactory|non[-_]?gene|no[-_](site|current)|scrambl"
    r"|^(ctrl[-_ ]?\d|(sg)?(ntc?|neg|aavs1|h?rosa26|lacz|luc(iferase)?|e?gfp)([-_ ]\d+)?$)",
    re.IGNORECASE,
)
# chr3_138742712_- in DepMap's maps, and A1BG_CCDS12976.1_ex3_19:58862927-... in Sanger's names.
_SITE = r"(?:chr(?=\w\w?_)|chr(?=\w\w?:)|(?:^|_)(?=\w\w?:))(\d\d?|X|Y)[_:](\d{3,})"
# CTRL is also a protease. No library spends this many guides on it.
_MOST_GUIDES_OF_CTRL = 12


def read_library(file: InputFile) -> pd.DataFrame | None:
    path = file.options.get("library") or file.options.get("guide_map")
    return path and whole_table(replace(file, path=path, options={}), LIBRARY)


def annotate(file: InputFile, guides: pd.DataFrame, library: pd.DataFrame | None) -> pd.DataFrame:
    """`guides` (the table's labels, a row each) with genes, sites and the `reason` to drop one."""
    names, own = guides["guide"], guides.dropna(subset="guide")
    if library is not None:
        library = library[library["guide"].isin(names)]
        if library.empty:
            problem = f"none of its guides is in its library file (one is {names.iloc[0]!r})"
            raise InputError(file.path, f"{problem}. Is that for another library?")
        own = pd.concat([library, own[~own["guide"].isin(library["guide"].dropna())]])
    own = own.reindex(columns=[column.name for column in LIBRARY])
    rows = own.groupby("guide").first().reindex(names).reset_index()
    n_genes = names.map(own.groupby("guide")["gene_label"].nunique())
    genes = rows["gene_label"].astype("str").fillna(guides["gene_label"].astype("str"))
    sites = rows["alignment"].astype("str").fillna(names).str.extract(_SITE)

    labels = genes.fillna(names)
    is_control = labels.isin([label for label in labels.dropna().unique() if CONTROL.search(label)])
    is_ctrl = genes.str.upper() == "CTRL"
    is_control |= is_ctrl & (is_ctrl.sum() > _MOST_GUIDES_OF_CTRL)
    faults = {
        "no guide named": names.isna(),
        "guide of several genes": n_genes > 1,
        "guide repeated with the same counts": names.duplicated(),
        "guide marked as unused": rows["is_used"].eq(False) & ~is_control,
        "no gene named": genes.isna() & ~is_control,
    }
    chroms = rows["chrom"].astype("str").str.replace("(?i)^chr", "", regex=True)
    return pd.DataFrame(
        {
            "guide": names,
            "gene_label": genes.mask(is_control),
            "chrom": chroms.fillna(sites[0]),
            "position": rows["position"].astype(float).fillna(sites[1].astype(float)),
            "reason": np.select(list(faults.values()), list(faults), ""),
        }
    )
