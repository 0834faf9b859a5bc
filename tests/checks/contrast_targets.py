"""Contrasts and hit lists on real read counts: python -m tests.checks.contrast_targets DATA"""

import itertools
import sys
import time
import zlib
from pathlib import Path

import numpy as np
import pandas as pd
import yaml
from scipy.stats import false_discovery_control
from sklearn.metrics import average_precision_score

from oncomart.ml.contrasts.contrast import Arms, contrast_arms, two_sided_fdr
from oncomart.ml.counts.hits import null_chances
from oncomart.ml.counts.library import assemble
from tests.support import build_tables, scratch

DATA = Path(sys.argv[1]).resolve()
COUNTS = DATA / "screens/counts"
ESSENTIALS, NONESSENTIALS = (
    pd.read_csv(COUNTS / f"{name}.txt.gz", sep="\t") for name in ("CEGv2", "NEGv1")
)
# The reference's column, and those of three replicates of one arm.
ONE_ARM = [
    ("hela-olaparib/counts.tsv.gz", 0, (1, 2, 3)),
    ("hela-olaparib/counts.tsv.gz", 0, (4, 5, 6)),
    *((f"ht29/{name}.tsv.gz", 0, (1, 2, 3)) for name in ("brunello", "minlibcas9", "whitehead")),
    ("a375/CRISPRi-A375.tsv.gz", 0, (1, 2, 3)),
]


def frames(manifest, *tables):
    built = build_tables(manifest, *tables)
    return [built.sql(f"from {table}").df() for table in tables]


def one_line(path, line, reference, nonessentials=NONESSENTIALS):
    nonessentials.to_csv(scratch() / "nonessentials.tsv", sep="\t", index=False)
    screens = {
        "read_counts": [{"path": str(COUNTS / path), "line": line, "reference": reference}],
        "common_essentials": str(COUNTS / "CEGv2.txt.gz"),
        "nonessentials": "nonessentials.tsv",
    }
    manifest = {"name": line, "gene_names": str(DATA / "genes/hgnc.tsv.gz"), "screens": screens}
    (scratch() / "line.yml").write_text(yaml.safe_dump(manifest))
    return frames(scratch() / "line.yml", "results.line_hits", "core.genes")


def olaparib():
    genes, sets = frames(
        DATA / "olaparib.yml", "scores.screen_contrasts", "scores.gene_set_enrichment"
    )
    genes = genes.sort_values("z")
    is_repair = genes.symbol.isin((DATA / "expected/olaparib_repair_genes.txt").read_text().split())
    precision = average_precision_score(is_repair, -genes.z)
    print(f"olaparib: average precision {precision:.3f}, {is_repair[:25].sum()} of the top 25")
    print(genes[["symbol", "difference", "z", "fdr", "n_supporting_guides", "n_guides"]][:5])
    print(sets[sets.direction == "sensitises"][["gene_set", "n_hits", "n_genes", "fdr"]][:3])


def torin():
    (genes,) = frames(DATA / "torin.yml", "scores.screen_contrasts")
    print(genes[genes.symbol.isin(["EED", "EZH2", "SUZ12"])][["symbol", "days", "z", "fdr"]])


def replicates():
    """Each replicate against each other one of its arm. Any hit is false."""
    n_hits, controls = [], pd.Series(True, ESSENTIALS.GENE)
    controls = pd.concat([controls, pd.Series(False, NONESSENTIALS.GENE)])
    for path, reference, columns in ONE_ARM:
        table = pd.read_csv(COUNTS / path, sep="\t")
        guides = pd.DataFrame({"gene_id": table.iloc[:, 1], "pool": None})
        reads = table.iloc[:, 2:].to_numpy("f4").T
        library = assemble(path, guides, pd.DataFrame(), [], reads, controls)
        for one, other in itertools.combinations(columns, 2):
            found = contrast_arms(Arms((one,), ((other,),), (other,), (reference,)), library, 10)
            n_hits.append(int((two_sided_fdr(found.genes.z.to_numpy()) <= 0.05).sum()))
        if columns == (4, 5, 6):
            start = time.process_time()
            contrast_arms(Arms(columns, ((1,), (2,), (3,)), (1, 2, 3), (0,)), library, 10)
            print(f"olaparib's contrast takes {time.process_time() - start:.2f} CPU s")
    print("hits between replicates:", n_hits)


def a375():
    hits, _ = one_line("a375/CRISPRn-A375.tsv.gz", "A375", "pDNA")
    print(f"a375: {(hits.fdr <= 0.01).sum()} hits at 0.01, and {hits.is_hit.sum()} at 0.05")
    null, random = hits.score[hits.gene_id.isin(NONESSENTIALS.HGNC_ID)], np.random.default_rng(0)
    draws = [null.to_numpy(), *random.choice(null, (200, len(null)))]
    whole, *counts = (
        (false_discovery_control(null_chances(hits.score.to_numpy(), own)) <= 0.05).sum()
        for own in draws
    )
    print(f"{(abs(np.array(counts) / whole - 1) <= 0.15).mean():.1%} of draws lie within 15%")


def hap1():
    hits, genes = one_line("hap1/tkov3.tsv.gz", "HAP1", "HAP1_T0")
    common = pd.read_csv(DATA / "expected/CRISPRInferredCommonEssentials.csv.gz").Essentials
    hits = hits.merge(genes).query("gene_id not in @ESSENTIALS.HGNC_ID")
    is_common = hits.entrez_id.isin(common.str.extract(r"\((\d+)")[0].astype(int))
    print(f"hap1: {hits.is_hit[is_common].mean():.1%} of other common essentials are hits")


def held_out():
    """Screens on which nothing was tuned. Each control is judged by the other half."""
    halves, rates = NONESSENTIALS.GENE.map(lambda name: zlib.crc32(name.encode()) % 2), []
    screens = {"brunello": "Brunello_plasmid", "minlibcas9": "MHG_library_v1"}
    for (name, reference), half in itertools.product(screens.items(), (0, 1)):
        hits, _ = one_line(f"ht29/{name}.tsv.gz", "HT29", reference, NONESSENTIALS[halves == half])
        others = hits.is_hit[hits.gene_id.isin(NONESSENTIALS.HGNC_ID[halves != half])]
        rates.append((others.sum(), len(others), len(others) * hits.is_hit.mean()))
    false, n, scale = np.sum(rates, axis=0)
    print(f"ht29: {false:.0f} of {n:.0f} held-out controls are hits: an FDR of {false / scale:.3f}")


if __name__ == "__main__":
    for check in (olaparib, torin, replicates, a375, hap1, held_out):
        if check.__name__ in sys.argv[2:] or len(sys.argv) == 2:
            check()
