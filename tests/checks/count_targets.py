"""The accuracy of gene effects from real read counts: python -m tests.checks.count_targets DATA"""

import sys
import zlib
from pathlib import Path

import pandas as pd
import yaml
from sklearn.metrics import roc_auc_score

from tests.support import build_tables, scratch

DATA = Path(sys.argv[1]).resolve()
COUNTS, PILOT = DATA / "screens/counts", DATA / "screens/avana-44"
CONTROLS = {
    "common_essentials": pd.read_csv(COUNTS / "CEGv2.txt.gz", sep="\t"),
    "nonessentials": pd.read_csv(COUNTS / "NEGv1.txt.gz", sep="\t"),
}


def build(*tables, **screens):
    screens["models"] = DATA / "screens/Model.csv"
    manifest = {"name": "check", "gene_names": DATA / "genes/hgnc.tsv.gz", "screens": screens}
    dumper = type("Dumper", (yaml.SafeDumper,), {})
    dumper.add_multi_representer(Path, lambda self, path: self.represent_str(str(path)))
    (scratch() / "check.yml").write_text(yaml.dump(manifest, Dumper=dumper))
    built = build_tables(scratch() / "check.yml", *tables)
    return [built.sql(f"from {table}").df() for table in tables]


def separation(effects, essentials, nonessentials):
    """Median AUROC and NNMD over the columns."""
    rows = []
    for _, own in effects.items():
        low, null = (own[own.index.isin(genes)].dropna() for genes in (essentials, nonessentials))
        auroc = roc_auc_score([0] * len(low) + [1] * len(null), [*low, *null])
        rows.append((auroc, (low.median() - null.median()) / (null - null.median()).abs().median()))
    return "AUROC {:.4f}, NNMD {:.1f}".format(*pd.DataFrame(rows).median())


def uveal():
    """Each control is judged by the fit that was given the other half."""
    held_out = []
    entry = {"path": COUNTS / "uveal/counts.tsv.gz", "samples": COUNTS / "uveal/samples.tsv"}
    for half in (0, 1):
        given = {role: scratch() / f"{role}{half}.tsv" for role in CONTROLS}
        others = []
        for role, genes in CONTROLS.items():
            is_given = genes.GENE.map(lambda name: zlib.crc32(name.encode()) % 2) == half
            genes[is_given].to_csv(given[role], sep="\t", index=False)
            others += genes.HGNC_ID[~is_given].tolist()
        hits, models = build("scores.screen_hits", "core.models", read_counts=[entry], **given)
        held_out.append(hits.assign(hit_share=hits.is_hit.mean())[hits.gene_id.isin(others)])
        hits = hits.merge(models).query("symbol in ('GNAQ', 'GNA11')")
        print(hits.pivot(index="symbol", columns="name", values="fdr").round(3).to_string())
    hits, ids = pd.concat(held_out), [genes.HGNC_ID for genes in CONTROLS.values()]
    effects = hits.pivot(index="gene_id", columns="model_id", values="effect")
    print("uveal, held-out controls:", separation(effects, *ids))
    chronos = pd.read_csv(DATA / "expected/uveal_chronos.csv.gz", index_col=0)
    print("Chronos:", separation(chronos, *(genes.GENE for genes in CONTROLS.values())))
    low, null = (hits[hits.gene_id.isin(genes)] for genes in ids)
    print(f"hits: {low.is_hit.mean():.1%} of essentials, {null.is_hit.mean():.2%} of nonessentials")
    print(f"which implies an FDR of {null.is_hit.mean() / null.hit_share.mean():.3f}")


def ht29():
    built = build_tables(DATA / "ht29.yml", "core.screen_effects").sql("from core.screen_effects")
    pair = built.df().pivot(index="gene_id", columns="file", values="effect")
    print(f"ht29, Brunello against MinLibCas9: {pair.corr().iloc[0, 1]:.4f}")


def agreement(first, second):
    """The median over shared lines of the correlation over genes, each gene centred."""
    shared = [own.dropna(how="all") for own in first.align(second, join="inner")]
    first, second = (own.sub(own.mean(axis=1), axis=0) for own in shared)
    pooled = first.stack().corr(second.stack())
    return f"{first.corrwith(second).median():.3f} (all lines pooled: {pooled:.3f})"


def depmap_sample():
    files = {"path": "Readcounts", "guide_map": "GuideMap", "replicate_map": "SequenceMap"}
    avana, ky = (
        {key: COUNTS / f"depmap-sample/{library}{name}.csv.gz" for key, name in files.items()}
        for library in ("Avana", "KY")
    )
    controls = {
        "common_essentials": PILOT / "AchillesCommonEssentialControls.csv",
        "nonessentials": PILOT / "AchillesNonessentialControls.csv",
    }
    (effects,) = build("core.screen_effects", read_counts=[avana, ky], **controls)
    ours = [own.pivot_table("effect", "gene_id", "model_id") for _, own in effects.groupby("file")]
    chronos = sorted((DATA / "expected").glob("depmap_sample_*_chronos.csv.gz"))
    print("Avana against KY:", agreement(*ours))
    print("Chronos:", agreement(*(pd.read_csv(path, index_col=0) for path in chronos)))

    public = PILOT / "AvanaGeneEffect.csv.gz"
    (hits,) = build("scores.screen_hits", read_counts=[ky], gene_effect=public, **controls)
    print("KY counts beside Avana effects:", hits[hits.is_hit].selectivity_note.value_counts())
    selective = hits[hits.is_selective.fillna(False)]
    print(selective.symbol.value_counts().head(20).to_dict())
    both = selective.dropna(subset="public_effect")
    print(f"{(both.public_effect < both.public_median).sum()} of {len(both)} lean so in Avana too")


if __name__ == "__main__":
    for check in (uveal, ht29, depmap_sample):
        if check.__name__ in sys.argv[2:] or len(sys.argv) == 2:
            check()
