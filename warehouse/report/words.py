"""Plain names for features, and small turns of phrase."""

import re
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

CONFIDENCE_FEATURES = {
    "guide_consistency_mean": "Guide agreement",
    "guide_consistency_max": "Guide agreement, best pair",
    "guide_reliability": "Reliability between guides",
    "spread": "Spread between lines",
    "unexpressed_share": "Depletion where unexpressed",
    "lines_screened": "Lines screened",
    "unique_guides": "Unique guides",
    "score_consistency": "Second CRISPR agreement",
    "rnai_consistency": "RNAi agreement",
    "norm_lrt": "Selectivity (NormLRT)",
    "predictability": "Predictability",
    "top_feature_importance": "Top feature's importance",
    "top_feature_confounder": "Top feature is a confounder",
}
DATASETS = {
    "second_crispr": "the second CRISPR dataset",
    "rnai": "RNAi",
    "own": "your own screens",
}
# By the name after `source: `, in lower case. The columns of gnomAD and its like keep their
# meaning whichever file brings them.
PROPERTIES = {
    "oe_lof_upper": "tolerance of loss-of-function variants, upper bound",
    "oe_lof": "tolerance of loss-of-function variants",
    "oe_mis": "tolerance of missense variants",
    "lof_z": "scarcity of loss-of-function variants",
    "mis_z": "scarcity of missense variants",
    "missense-z": "scarcity of missense variants",
    "syn_z": "scarcity of silent variants",
    "pli": "chance that losing one copy is harmful",
    "phi": "chance of haploinsufficiency",
    "prec": "chance that only losing both copies is harmful",
    "s_het": "selection against losing one copy",
    "rvis": "tolerance of common variants",
    "loftool": "rank by tolerance of loss of function",
    "cds_length": "coding length",
    "num_coding_exons": "number of coding exons",
    "gc_content": "GC content",
    "transcript_count": "number of transcripts",
    "exon_count": "number of exons",
    "transcript_length_mean": "mean transcript length",
    "transcript_length_sd": "spread of transcript lengths",
    "transcript_length_min": "shortest transcript",
    "transcript_length_max": "longest transcript",
    "dn_ds_macaque": "rate of protein change since the macaque",
    "dn_ds": "rate of protein change",
    "strict": "has an ancient duplicate, strictly",
    "intermediate": "has an ancient duplicate, less strictly",
    "relaxed": "has an ancient duplicate, loosely",
    "degree": "number of interaction partners",
    "closeness": "closeness to all other proteins",
    "betweenness": "share of the network's paths through it",
    "partners": "which proteins it binds",
    "norm_lrt": "selectivity",
}
GENE_SETS = {
    "GO terms": "functions and locations",
    "pathways": "pathways",
    "symbol families": "gene family",
    "ohnolog families": "ancient duplicates",
}


@cache
def property_name(feature: str) -> str:
    """`gnomad: oe_lof` is `Tolerance of loss-of-function variants (gnomad)`."""
    source, _, name = feature.partition(": ")
    if source in GENE_SETS:
        is_share = name.startswith("share")
        return f"{'Share of cancer genes in its' if is_share else 'Its'} {GENE_SETS[source]}"
    if not name:
        return capital(feature)
    plain = capital(PROPERTIES.get(name.lower(), name.replace("_", " ")))
    # A file's name may go on with its version and format.
    origin = source.partition(".")[0].replace("_", " ")
    return plain if source in ("transcripts", "ohnologs") else f"{plain} ({origin})"


def confidence_name(feature: str) -> str:
    return CONFIDENCE_FEATURES.get(feature) or capital(feature.replace("_", " "))


def step_name(step: str) -> str:
    return f"“{CONFIDENCE_FEATURES.get(step) or step.replace('_', ' ')}”"


@cache
def go_terms() -> dict[str, str]:
    text = files(__package__).joinpath("vendor/go_terms.tsv").read_text(encoding="utf-8")
    return dict(line.split("\t") for line in text.splitlines())


def codon(protein_change: str) -> str:
    """`p.R248Q` is at `p.R248`, where other donors can have other changes."""
    return re.sub(r"(?<=\d)\D.*", "", protein_change)


def capital(words: str) -> str:
    return words[:1].upper() + words[1:]


def sentence(words: str) -> str:
    return f"{capital(words).rstrip('.')}."


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def headline(number: int, one: str, several: str) -> tuple[str, str]:
    return f"{number:,}", one if number == 1 else several


def percent(share: float) -> str:
    return f"{share:.1%}" if share < 0.1 else f"{share:.0%}"


def listed(names: Iterable[str], most: int = 6) -> str:
    """`A, B and C`, or `A, B and 7 more`."""
    names = list(names)
    if len(names) > most + 1:
        names[most:] = [f"{len(names) - most:,} more"]
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))
