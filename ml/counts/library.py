"""The counts of one guide library, and their fold changes."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from oncomart.ml.counts.pools import pool_depths, without_absent_pools

# With fewer control genes than these, a screen has no scale or no null.
MIN_ESSENTIALS, MIN_NONESSENTIALS = 5, 20
STAND_IN = "control guides:"


@dataclass(frozen=True)
class Library:
    name: str
    guides: pd.DataFrame
    """`guide`, `gene_id`, `chrom`, `position`, `pool` and its `row_number` in the file. They are
    sorted by `gene`, which is a row of `genes`."""
    genes: pd.DataFrame
    """`gene_id`, `is_essential`, `is_nonessential`."""
    replicates: pd.DataFrame
    """`file`, `replicate`, `screen`, `model_id`, `days`, `condition`, `is_control_arm`, `pair`, and
    its `column` and `references`. A screen without a day 0 has no `references`."""
    samples: list[str]
    counts: np.ndarray
    """Samples x guides, NaN where unknown."""
    null_is_families: bool = False
    """Whether gene families stand in for a list of nonessential genes."""

    @cached_property
    def pools(self) -> np.ndarray:
        return _pool_numbers(self.guides)

    @cached_property
    def starts(self) -> np.ndarray:
        return np.searchsorted(self.guides["gene"], np.arange(len(self.genes) + 1))

    @cached_property
    def essentials(self) -> np.ndarray:
        return self.genes["is_essential"].to_numpy(bool)

    @cached_property
    def nonessentials(self) -> np.ndarray:
        return self.genes["is_nonessential"].to_numpy(bool)

    def per_guide(self, of_genes: np.ndarray) -> np.ndarray:
        return np.repeat(of_genes, np.diff(self.starts), axis=-1)

    def gene_sums(self, values: np.ndarray) -> np.ndarray:
        return np.add.reduceat(values, self.starts[:-1], axis=-1, dtype=np.float64)

    def gene_means(self, values: np.ndarray, weights: np.ndarray | float = 1) -> np.ndarray:
        weights = np.where(np.isnan(values), 0, weights)
        with np.errstate(invalid="ignore"):
            return self.gene_sums(np.nan_to_num(values) * weights) / self.gene_sums(weights)

    def reference(self, columns: tuple[int, ...]) -> np.ndarray:
        return np.nan_to_num(self.counts[list(columns)]).sum(axis=0, dtype=np.float64)

    def ratios(self, column: int, references: tuple[int, ...], min_reads: int) -> np.ndarray:
        """A replicate's reads over those that a harmless guide would have; NaN if too few."""
        reads, start = self.counts[column].astype(np.float64), self.reference(references)
        start[start < min_reads] = np.nan
        controls = self.per_guide(self.nonessentials), self.per_guide(self.essentials)
        depths = pool_depths(reads / start, self.pools, *controls)
        expected = start * np.where(depths > 0, depths, np.nan)
        # One read keeps a zero finite. Below 1% of a guide's cells, what is left never had Cas9.
        floor = 1 + 0.01 * expected
        return (reads + floor) / (expected + floor)


def assemble(
    name: str,
    guides: pd.DataFrame,
    replicates: pd.DataFrame,
    samples: list[str],
    counts: np.ndarray,
    controls: pd.Series,
    null_is_families: bool = False,
) -> Library:
    """`guides` has a `gene_id`, missing for control guides. `controls` is true for an essential.

    A library without nonessential genes gets stand-ins, each made of a few control guides.
    """
    guides = guides.reset_index(drop=True)
    gene_ids = guides["gene_id"].astype(object)
    sizes = gene_ids.value_counts()
    if sizes.index.isin(controls.index[~controls]).sum() < MIN_NONESSENTIALS and len(sizes):
        spare = gene_ids.isna()
        n_genes = max(spare.sum() // int(sizes.median()), 1)
        gene_ids[spare] = [f"{STAND_IN}{name}:{at % n_genes}" for at in range(spare.sum())]
    codes, ids = pd.factorize(gene_ids, sort=True)
    order = np.argsort(codes, kind="stable")[(codes < 0).sum() :]
    genes = pd.DataFrame({"gene_id": pd.array(ids, "str")})
    genes["is_essential"] = ids.isin(controls.index[controls])
    genes["is_nonessential"] = ids.isin(controls.index[~controls]) | is_stand_in(genes)
    guides = guides.assign(gene=codes, gene_id=gene_ids.astype("str"))
    guides, replicates = (rows.reset_index(drop=True) for rows in (guides.iloc[order], replicates))
    counts = without_absent_pools(counts[:, order], _pool_numbers(guides))
    return Library(name, guides, genes, replicates, samples, counts, null_is_families)


def _pool_numbers(guides: pd.DataFrame) -> np.ndarray:
    return pd.factorize(guides["pool"], use_na_sentinel=False)[0]


def is_stand_in(rows: pd.DataFrame) -> np.ndarray:
    return rows["gene_id"].str.startswith(STAND_IN).to_numpy(bool)
