"""Which recurrent alleles could come from the sequencing and not from selection.

A suspect allele is no verdict on its gene. The gene is tested again without such alleles, and
keeps them if its other calls show selection too.
"""

import numpy as np
import pandas as pd
from scipy import stats

# An allele is recurrent from this many donors.
MIN_CARRIERS = 3
# Drivers arise early, so their allele fraction is at least that of a tumour's typical call.
MAX_LOW_FRACTION = 0.5
# An allele is confined to a batch that holds this share of its donors, if that is unlikely.
MIN_BATCH_SHARE, BATCH_P_VALUE = 0.9, 0.01
# An allele is indifferent to subtype if it is in this many unrelated ones and favours none.
MIN_UNRELATED_SUBTYPES, SUBTYPE_P_VALUE = 3, 0.05
# Fewer donors than this could not show that an allele favours a subtype.
MIN_SPREAD_CARRIERS = 6
# A subtype's leading gene is mutated so often that no background explains it.
LEADER_P_VALUE = 1e-8
# Calls this close may be one doublet. Further apart, they are separate differences of one read.
DOUBLET_BASES, READ_BASES = 2, 300
# An aligner can place one slip of a repeat anywhere within about this many bases.
REPEAT_BASES = 30
# This many different indels in one place show selection, as in NPM1 and in exon 20 of ERBB2.
MIN_VARIED_INDELS = 3
# An allele is common noise if this many other genes have one of its type in half as many donors.
MIN_PEER_GENES, PEER_SHARE = 4, 0.5

# Of several reasons, the first is given.
REASONS = {
    "mitochondrial": "the gene is mitochondrial, and mutates far faster than nuclear genes",
    "batch": "its recurrent allele is confined to one batch",
    "fraction": "its recurrent allele has under half the allele fraction of its tumours' calls",
    "linked": "the same donors share several of its alleles, as reads of a paralogue would",
    "indel": "it rests on one identical indel, as where a repeat slips or is misaligned",
    "truncation": "it rests on one identical truncation, where a lost gene has many different ones",
    "spread": "its recurrent allele is equally common in unrelated subtypes",
    "noise": "identical substitutions recur about as often in several other genes of this cohort",
}
SOUND = ""


def suspect_alleles(calls: pd.DataFrame, covered: np.ndarray) -> pd.Series:
    """For each call a key of `REASONS`, or `SOUND`, by the evidence of the whole cohort.

    `covered` has the bases of each gene (columns) that each assay (rows) reads.
    """
    changing = calls[calls["effect"] != "silent"].drop_duplicates(["donor", "variant"])
    recurrent = _recurrent(changing)
    substitutions = recurrent[recurrent["change"] != "indel"]
    donors = calls.drop_duplicates("donor")
    found = {
        "mitochondrial": changing.loc[changing["is_mitochondrial"], "variant"],
        "batch": _confined_to_a_batch(recurrent, donors, covered),
        "fraction": _of_low_fraction(recurrent),
        "linked": _linked(recurrent),
        "indel": _slipped(recurrent, changing),
        "truncation": substitutions.loc[substitutions["effect"] == "truncating", "variant"],
        "spread": _indifferent_to_subtype(recurrent, changing, donors, covered),
    }
    is_found = [calls["variant"].isin(variants) for variants in found.values()]
    codes = np.select(is_found, range(1, len(found) + 1), 0)
    return pd.Series(pd.Categorical.from_codes(codes, [SOUND, *found, "noise"]), calls.index)


def common_noise(calls: pd.DataFrame) -> pd.Series:
    """The substitutions that recur no more than others do in genes that show no selection.

    Inherited variants and damaged DNA put identical calls in many genes. `calls` are the missense
    calls of one group of donors, outside the genes whose varied calls show selection.
    """
    lone = _only_changes_of_their_codons(calls)
    lone = lone.assign(n=lone["variant"].map(lone["variant"].value_counts()))
    lone = lone[lone["n"] > 1].drop_duplicates("variant")
    is_noise = np.zeros(len(lone), bool)
    for change in lone["change"].unique():
        is_alike = (lone["change"] == change).to_numpy()
        level = _noise_level(lone[is_alike].groupby("gene")["n"].max().to_numpy())
        is_noise |= is_alike & (PEER_SHARE * lone["n"].to_numpy() <= level)
    return lone.loc[is_noise & (lone["n"] >= MIN_CARRIERS), "variant"]


def _noise_level(n_carriers: np.ndarray) -> int:
    """The count that several genes reach, given the donors of each gene's commonest allele."""
    # Noise is mostly alleles of two donors. Common alleles without those are a panel's oncogenes.
    if np.count_nonzero(n_carriers == 2) < MIN_PEER_GENES:
        return 0
    # The allele's own gene is one of those ranked.
    return int(np.sort(n_carriers)[::-1][MIN_PEER_GENES:].max(initial=0))


def repeat_unit(bases: str) -> str:
    """The shortest unit that an indel repeats, in its first rotation: `AGC` for `CAGCAG`."""
    unit = bases[: (bases + bases).find(bases, 1)]
    starts = range(min(len(unit), REPEAT_BASES))
    return min((unit[at:] + unit[:at] for at in starts), default="")


def _recurrent(calls: pd.DataFrame, min_carriers: int = MIN_CARRIERS) -> pd.DataFrame:
    return calls[calls.groupby("variant")["donor"].transform("size") >= min_carriers]


def _only_changes_of_their_codons(calls: pd.DataFrame) -> pd.DataFrame:
    """Different changes of one codon are what selection leaves, and errors do not."""
    return calls[calls.groupby(["gene", "site"])["variant"].transform("nunique") == 1]


def _of_low_fraction(recurrent: pd.DataFrame) -> pd.Index:
    fractions = recurrent.groupby("variant")["relative_fraction"].agg(["median", "count", "size"])
    is_measured = 2 * fractions["count"] >= fractions["size"]
    return fractions.index[is_measured & (fractions["median"] < MAX_LOW_FRACTION)]


def _linked(recurrent: pd.DataFrame) -> pd.Series:
    """Alleles of which at least half the donors also share one other allele close by."""
    alleles = recurrent[["gene", "donor", "variant", "position"]]
    pairs = alleles.merge(alleles, on=["gene", "donor"], suffixes=("", "_other"))
    distance = (pairs["position"] - pairs["position_other"]).abs()
    pairs = pairs[(distance > DOUBLET_BASES) & (distance <= READ_BASES)]
    shared = pairs.groupby(["variant", "variant_other"], as_index=False).size()
    n_carriers = shared["variant"].map(recurrent["variant"].value_counts())
    return shared.loc[2 * shared["size"] >= n_carriers, "variant"]


def _slipped(recurrent: pd.DataFrame, changing: pd.DataFrame) -> pd.Series:
    """Recurrent indels, and the indels close by that gain or lose the same repeat unit."""
    columns = ["gene", "position", "variant", "repeat_unit"]
    seeds, indels = (
        rows.loc[rows["change"] == "indel", columns].drop_duplicates()
        for rows in (recurrent, changing)
    )
    pairs = indels.merge(seeds, on="gene", suffixes=("", "_seed"))
    pairs = pairs[(pairs["position"] - pairs["position_seed"]).abs() <= REPEAT_BASES]
    n_units = pairs.groupby("variant_seed")["repeat_unit"].transform("nunique")
    is_alike = pairs["repeat_unit"] == pairs["repeat_unit_seed"]
    return pairs.loc[is_alike & (n_units < MIN_VARIED_INDELS), "variant"]


def _confined_to_a_batch(
    recurrent: pd.DataFrame, donors: pd.DataFrame, covered: np.ndarray
) -> list[int]:
    """Each donor is compared with those of its own subtype that were profiled for the gene."""
    donors, recurrent = donors.dropna(subset="batch"), recurrent.dropna(subset="batch")
    if donors["batch"].nunique() < 2:
        return []
    sizes = donors.groupby(["subtype", "batch", "assay"], observed=True, as_index=False).size()
    counts = recurrent.groupby(["variant", "batch"], observed=True).size()
    shares = counts / counts.groupby("variant").transform("sum")
    batches = dict(counts.index[(shares >= MIN_BATCH_SHARE) & (counts >= MIN_CARRIERS)])
    confined = []
    for variant, rows in recurrent[recurrent["variant"].isin(batches)].groupby("variant"):
        profiled = sizes[covered[sizes["assay"], rows["gene"].iloc[0]] > 0]
        in_batch = profiled["size"].where(profiled["batch"] == batches[variant], 0)
        by_subtype = profiled.assign(in_batch=in_batch).groupby("subtype", observed=True)
        chances = by_subtype["in_batch"].sum() / by_subtype["size"].sum()
        chance = chances.reindex(rows["subtype"]).mean()
        tail = stats.binom.sf(counts[variant, batches[variant]] - 1, len(rows), chance)
        # Any batch of that size would have drawn the same notice.
        if tail < BATCH_P_VALUE * chance:
            confined.append(variant)
    return confined


def _indifferent_to_subtype(
    recurrent: pd.DataFrame, changing: pd.DataFrame, donors: pd.DataFrame, covered: np.ndarray
) -> pd.Index:
    """Subtypes count as unrelated if different genes lead them, which spares JAK2 in the MPNs."""
    leaders = _leading_genes(changing, covered)
    in_question = changing[changing["gene"].isin(recurrent["gene"])]
    recurrent = _recurrent(_only_changes_of_their_codons(in_question), MIN_SPREAD_CARRIERS)
    n_unrelated = (
        recurrent["subtype"].astype(object).map(leaders).groupby(recurrent["variant"]).nunique()
    )
    rows = recurrent[recurrent["variant"].map(n_unrelated) >= MIN_UNRELATED_SUBTYPES]
    if rows.empty:
        return pd.Index([])
    sizes = pd.crosstab(donors["subtype"], donors["assay"])
    carriers = pd.crosstab(rows["variant"], rows["subtype"])
    carriers = carriers.reindex(columns=sizes.index, fill_value=0)
    genes = rows.groupby("variant")["gene"].first()
    profiled = (covered[sizes.columns][:, genes] > 0).T @ sizes.to_numpy().T
    tails = stats.binom.sf(
        carriers - 1,
        carriers.to_numpy().sum(axis=1, keepdims=True),
        profiled / profiled.sum(axis=1, keepdims=True),
    )
    return carriers.index[tails.min(axis=1) * len(sizes) > SUBTYPE_P_VALUE]


def _leading_genes(changing: pd.DataFrame, covered: np.ndarray) -> pd.Series:
    """By subtype, the gene whose donors most exceed what its length would give."""
    hit = changing.drop_duplicates(["donor", "gene"])
    counts = hit.groupby(["subtype", "gene"], observed=True, as_index=False).size()
    lengths = pd.Series(covered.max(axis=0)[counts["gene"]], counts.index)
    by_subtype = counts.assign(length=lengths).groupby("subtype", observed=True)
    means = lengths * by_subtype["size"].transform("sum") / by_subtype["length"].transform("sum")
    # The likelihood ratio, since the p-values of strong drivers all round to zero.
    counts["excess"] = counts["size"] * np.log(counts["size"] / means) - counts["size"] + means
    leading = counts[(counts["size"] > means) & (counts["excess"] > -np.log(LEADER_P_VALUE))]
    leading = leading.sort_values(["excess", "gene"]).drop_duplicates("subtype", keep="last")
    return leading.set_index("subtype")["gene"]
