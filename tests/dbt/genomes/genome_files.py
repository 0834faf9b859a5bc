"""Writes small genomes releases, and builds their tables."""

import yaml

from tests.support import build_tables
from tests.warehouse.readers.genomes.reading import gtf_row

SHEET = "sample,subtype\nS1,CLL\nS2,AML\n"
GENES = gtf_row(1, "gene", 51, 400) + gtf_row(1, "exon", 101, 200)
ACCOUNTS = ("intermediate.genomes_dropped", "raw.reader_dropped", "meta.sources")


def write_release(folder, mutations, keys=None, **roles):
    """`mutations` maps file names to texts. Other roles are texts, and `keys` are written as is."""
    texts = {"samples": SHEET, "annotation": GENES, **roles}
    for name, text in {**texts, **mutations}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    genomes = {"build": "hg19", **{role: role for role in texts}, "mutations": list(mutations)}
    manifest = folder / "release.yml"
    manifest.write_text(yaml.safe_dump({"name": "t", "genomes": genomes | (keys or {})}))
    return manifest


def build(manifest, *tables):
    return build_tables(manifest, "core.mutations", "core.samples", *ACCOUNTS, *tables)


def rows(tables, query):
    return tables.sql(query).order("all").fetchall()


def dropped(tables, role="mutations"):
    query = f"""
        select reason, sum(n_rows)
        from (from intermediate.genomes_dropped union all by name from raw.reader_dropped)
        where role = 'genomes.{role}' group by reason
    """
    return dict(rows(tables, query))
