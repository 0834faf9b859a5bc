"""Writes small screens releases, and builds their tables."""

from textwrap import dedent

import yaml

from tests.support import build_tables

HGNC = """\
hgnc_id,symbol,name,status,locus_type,alias_symbol,prev_symbol,entrez_id,ensembl_gene_id
HGNC:6407,KRAS,a,Approved,gene with protein product,,KRAS2,3845,ENSG00000133703
HGNC:7989,NRAS,b,Approved,gene with protein product,,RAS,4893,ENSG00000213281
HGNC:5173,HRAS,c,Approved,gene with protein product,,RAS,3265,ENSG00000174775
HGNC:1097,BRAF,d,Approved,gene with protein product,KRAS,,673,ENSG00000157764
HGNC:11998,TP53,e,Approved,gene with protein product,p53,,7157,ENSG00000141510
HGNC:7729,SEPTIN2,f,Approved,gene with protein product,,SEPT2,4735,ENSG00000168385
HGNC:7553,MYC,g,Approved,gene with protein product,,,4609,ENSG00000136997
HGNC:3236,EGFR,h,Approved,gene with protein product,ERBB1,,1956,ENSG00000146648
"""
KRAS, NRAS, HRAS, BRAF = "HGNC:6407", "HGNC:7989", "HGNC:5173", "HGNC:1097"
TP53, SEPTIN2, MYC, EGFR = "HGNC:11998", "HGNC:7729", "HGNC:7553", "HGNC:3236"

CORE = ("models", "gene_effects", "guide_map", "guide_effects", "model_features", "control_genes")
STAGING = ("model_axis", "effect_profiles", "guide_profiles", "screened_genes", "guide_gene_arms")
FEATURES = ("omics_profiles", "model_confounders", "related_genes")
TABLES = (
    *(f"core.{name}" for name in CORE),
    *(f"intermediate.{name}" for name in STAGING),
    *(f"features.{name}" for name in FEATURES),
)
ACCOUNTS = ("intermediate.screens_dropped", "raw.reader_dropped", "meta.sources")


def write_release(folder, **roles):
    """Each role is a file's text, or a mapping from file names to texts."""
    (folder / "hgnc.csv").write_text(HGNC)
    screens = {}
    for role, given in roles.items():
        files = given if isinstance(given, dict) else {f"{role}.csv": given}
        for name, text in files.items():
            (folder / name).write_text(dedent(text).lstrip("\n"), encoding="utf-8")
        screens[role] = list(files) if role == "mutations" else next(iter(files))
    manifest = folder / "release.yml"
    manifest.write_text(yaml.safe_dump({"name": "t", "gene_names": "hgnc.csv", "screens": screens}))
    return manifest


def build(manifest, tables=(*TABLES, *ACCOUNTS)):
    return build_tables(manifest, *tables)


def lookup(tables, query):
    """A query's last column, keyed by the others."""
    rows = tables.sql(query).fetchall()
    found = {row[0] if len(row) == 2 else row[:-1]: row[-1] for row in rows}
    assert len(found) == len(rows)
    return found


def dropped(tables, role):
    return lookup(
        tables,
        f"""
        select reason, sum(n_rows)
        from (from intermediate.screens_dropped union all by name from raw.reader_dropped)
        where role = 'screens.{role}' group by reason
        """,
    )
