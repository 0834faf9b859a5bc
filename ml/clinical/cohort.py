"""Which donors have each gene altered, and which were profiled for it."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

# The kinds of alteration that each kind of data shows.
ASSAYS = {"mutations": ["mutated"], "copy number": ["amplified", "deleted"], "fusions": ["fused"]}
# A donor must have had each kind of data that shows over this share of a gene's altered donors.
# To ask for the rarer kinds too would lose many donors for the sake of a few alterations.
MIN_KIND_SHARE = 0.1
# Fewer altered donors show no pattern, and a smaller group is close to being a person.
MIN_DONORS = 5
# A result below this false discovery rate is reported as a finding.
FDR = 0.05
SELECTED = (
    "a table of fusions does not say who was tested, so only donors with a fusion of other genes "
    "count. Give it the option `tested` or `tested_samples`"
)


@dataclass(frozen=True)
class Tumours:
    """What is known of a release's samples, for some genes."""

    samples: pd.DataFrame
    """sample_id, donor_id, subtype, panel, n_passengers."""
    genes: pd.DataFrame
    """symbol and chrom, indexed by gene_id."""
    events: pd.DataFrame
    """sample_id, gene_id, kind."""
    scopes: pd.DataFrame
    """sample_id, scope_id. The samples of a scope were tested alike."""
    tested: pd.DataFrame
    """gene_id, assay, and the scope_ids whose samples had that kind of data for the gene."""
    rearranged: pd.DataFrame
    """sample_id, and each chrom on which it has an amplified, deleted or fused gene."""
    partners: frozenset[frozenset[str]]
    """The pairs of genes that some sample has fused."""
    listing_fusions: pd.DataFrame
    """sample_id, gene_id_5p, gene_id_3p, where only a fusion shows that a donor was tested."""


@dataclass(frozen=True)
class Gene:
    """One gene in a cohort. Each array has an entry per donor."""

    gene_id: str
    symbol: str
    chrom: str | None
    assays: tuple[str, ...]
    """The kinds of data that a donor needs to count as profiled."""
    is_profiled: np.ndarray
    is_altered: np.ndarray
    is_mutated: np.ndarray
    is_selected: bool
    """Whether donors are profiled only for having some other fusion, and so are no fair sample."""

    @property
    def is_structural(self) -> bool:
        return self.assays != ("mutations",)

    @property
    def n_altered(self) -> int:
        return int((self.is_altered & self.is_profiled).sum())

    @property
    def is_common(self) -> bool:
        """Whether it deserves a row, if only to say that a table of fusions prevents its test."""
        return (self.is_altered.sum() if self.is_selected else self.n_altered) >= MIN_DONORS

    def counted(self, is_linked: bool) -> np.ndarray:
        """Beside a linked gene, a mostly mutated one gives up the few events it could share."""
        return self.is_mutated if is_linked and not self.is_structural else self.is_altered


class Cohort:
    """The donors of some samples. A donor has what any of these samples has."""

    def __init__(self, tumours: Tumours, samples: pd.DataFrame) -> None:
        self._tumours, self._samples = tumours, samples
        self._donor_of, self.donors = pd.factorize(samples["donor_id"], sort=True)
        self._places = pd.Series(self._donor_of, samples["sample_id"])
        events = self._with_donors(tumours.events)
        self._event_donors, self._kinds = events["donor"].to_numpy(), events["kind"].to_numpy(str)
        self._event_rows = events.groupby("gene_id").indices
        self._scopes = self._with_donors(tumours.scopes)
        self._scopes_of = tumours.tested.set_index(["gene_id", "assay"])["scope_ids"].to_dict()
        self._in_scopes: dict[tuple[int, ...], np.ndarray] = {}
        self._loci = tumours.genes.to_dict("index")
        self._listing_fusions = self._with_donors(tumours.listing_fusions)

        by_donor = samples.fillna({"subtype": ""}).groupby(self._donor_of)
        self.subtypes = pd.factorize(by_donor["subtype"].min())[0]
        self.n_passengers = by_donor["n_passengers"].max().to_numpy()
        self._has_panel = self._any(samples["panel"].notna())
        self._rearranged = {
            chrom: self._mask(rows["donor"].to_numpy())
            for chrom, rows in self._with_donors(tumours.rearranged).groupby("chrom")
        }
        self._n_rearranged = sum(self._rearranged.values(), np.zeros(len(self.donors), int))

    def gene(self, gene_id: str) -> Gene:
        rows = self._event_rows.get(gene_id, [])
        donors, kinds = self._event_donors[rows], self._kinds[rows]
        shown = {assay: self._mask(donors[np.isin(kinds, own)]) for assay, own in ASSAYS.items()}
        is_altered = self._mask(donors)
        # Amplicons break genes, and such a fusion shows no donor whom copy number does not.
        shown["fusions"] &= ~(shown["mutations"] | shown["copy number"])
        assays = tuple(
            assay for assay in ASSAYS if shown[assay].sum() > MIN_KIND_SHARE * is_altered.sum()
        ) or ("mutations",)
        is_profiled = np.all([self._tested(gene_id, assay) for assay in assays], axis=0)
        is_selected = "fusions" in assays and not self._listing_fusions.empty
        if is_selected:
            is_profiled &= self._tested_without(gene_id)
        symbol, chrom = (self._loci[gene_id][key] for key in ("symbol", "chrom"))
        chrom = None if pd.isna(chrom) else chrom
        is_mutated = shown["mutations"]
        return Gene(
            gene_id, symbol, chrom, assays, is_profiled, is_altered, is_mutated, is_selected
        )

    def are_linked(self, one: Gene, other: Gene) -> bool:
        """Whether one segment or one fusion can alter both."""
        is_near = one.chrom is not None and one.chrom == other.chrom
        return is_near or {one.gene_id, other.gene_id} in self._tumours.partners

    def unselected(self, one: Gene, other: Gene) -> np.ndarray:
        """The donors who would count as tested for fusions without those of these two genes.

        Among donors who count only for having some fusion, any two fusions exclude each other.
        """
        if one.is_selected and other.is_selected:
            return self._tested_without(one.gene_id, other.gene_id)
        return np.ones(len(self.donors), bool)

    def burden_strata(self, *genes: Gene, subtypes: np.ndarray) -> np.ndarray:
        """Numbers the sets of donors who are alike in subtype and in the burden behind these genes.

        Mutations are binned at each half doubling, and rearranged chromosomes at each doubling.
        The genes' own alterations are in neither count, or they would seem to exclude each other.
        """
        n_bins, strata = 64, 2 * subtypes + self._has_panel
        if any("mutations" in gene.assays for gene in genes):
            strata = n_bins * strata + (2 * np.log2(1 + self.n_passengers)).astype(int)
        if any(gene.is_structural for gene in genes):
            own = sum(self._rearranged.get(chrom, 0) for chrom in {gene.chrom for gene in genes})
            strata = n_bins * strata + np.log2(1 + self._n_rearranged - own).astype(int)
        return pd.factorize(strata)[0]

    def _tested(self, gene_id: str, assay: str) -> np.ndarray:
        scope_ids = tuple(self._scopes_of.get((gene_id, assay), ()))
        if scope_ids not in self._in_scopes:
            donors = self._scopes.loc[self._scopes["scope_id"].isin(scope_ids), "donor"]
            self._in_scopes[scope_ids] = self._mask(donors.to_numpy())
        return self._in_scopes[scope_ids]

    def _tested_without(self, *gene_ids: str) -> np.ndarray:
        """Leaves out the donors whom only a fusion of these genes shows to have been tested.

        In a table of positives, every donor without these fusions has some other one. The donors
        with them must then have another too, or the two sides would differ in that.
        """
        rows = self._listing_fusions
        is_own = rows[["gene_id_5p", "gene_id_3p"]].isin(gene_ids).any(axis=1)
        donors = rows["donor"].to_numpy()
        return ~self._mask(donors) | self._mask(donors[~is_own.to_numpy(bool)])

    def _with_donors(self, rows: pd.DataFrame) -> pd.DataFrame:
        own = rows[rows["sample_id"].isin(self._places.index)]
        return own.assign(donor=own["sample_id"].map(self._places).astype(int))

    def _any(self, of_samples: pd.Series) -> np.ndarray:
        return self._mask(self._donor_of[of_samples.to_numpy(bool)])

    def _mask(self, donors: np.ndarray) -> np.ndarray:
        return np.bincount(donors, minlength=len(self.donors)) > 0
