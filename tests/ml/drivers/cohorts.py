"""Simulated exomes with the traps of real ones: long genes, hot regions and hot sites."""

import numpy as np
import pandas as pd

EFFECTS = {"silent": 0.25, "missense": 0.65, "truncating": 0.1}
CHANGES = np.array(["C>T", "C>A", "C>G", "T>C", "C>T"])
N_GENES, GENE_SPACING = 2000, 200_000


def invent_genes(seed=0):
    """`rate` is the truth, which the test is not told. The lengths that it is told are rough."""
    random = np.random.default_rng(seed)
    codons = random.lognormal(6, 0.7, N_GENES).astype(int) + 30
    codons[0] = 30_000
    regional = np.repeat(random.lognormal(0, 0.4, N_GENES // 50), 50)
    told = 3 * codons * random.lognormal(0, 0.2, N_GENES)
    return pd.DataFrame(
        {
            "chrom": np.arange(N_GENES) // 500,
            "codons": codons,
            "rate": codons * regional * random.gamma(20, 1 / 20, N_GENES),
            "coding_length": told,
            "exon_length": told + random.integers(500, 3000, N_GENES),
            "n_exons": 1 + codons // 50,
        }
    )


def calls_at(genes, donor, gene, site, effect, subtype="A", **columns):
    """`columns` overrule the defaults, which are those of exomes without allele fractions."""
    calls = pd.DataFrame({"donor": donor, "gene": gene, "site": site, "effect": effect})
    position = GENE_SPACING * calls["gene"] + 3 * calls["site"]
    variant = 4 * position + pd.Index(EFFECTS).get_indexer(calls["effect"])
    defaults = {
        "position": position,
        "variant": variant,
        "change": CHANGES[calls["site"] % len(CHANGES)],
        "repeat_unit": "",
        "assay": 0,
        "batch": None,
        "relative_fraction": np.nan,
    }
    return calls.assign(subtype=subtype, **defaults | columns)


def indel(genes, donors, gene, site, bases, effect="truncating"):
    calls = calls_at(genes, donors, gene, site, effect, change="indel", repeat_unit=bases)
    return calls.assign(variant=-calls["variant"] - 10**10 * int(bases, 36))


def passengers(genes, donors, seed, median=30, subtype="A"):
    """A third of the calls fall on the twentieth of codons that stand for CpGs."""
    random = np.random.default_rng(seed)
    donor = np.repeat(donors, 1 + random.poisson(median * random.lognormal(0, 0.6, len(donors))))
    gene = random.choice(len(genes), len(donor), p=genes["rate"] / genes["rate"].sum())
    site = random.integers(genes["codons"].to_numpy()[gene])
    site = np.where(random.random(len(site)) < 1 / 3, site // 20 * 20, site)
    effect = random.choice(list(EFFECTS), len(donor), p=list(EFFECTS.values()))
    return calls_at(genes, donor, gene, site, effect, subtype)


def scattered(genes, donors, gene, effect, subtype="A"):
    """One call for each donor, evenly along the gene."""
    sites = np.linspace(0, genes["codons"][gene] - 1, len(donors)).astype(int)
    return calls_at(genes, donors, gene, sites, effect, subtype)


def cohort(*parts):
    calls = pd.concat(parts).drop_duplicates(["subtype", "donor", "variant"])
    return calls.reset_index(drop=True)
