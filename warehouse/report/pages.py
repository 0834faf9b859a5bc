"""The report and the gene card as HTML files that hold all that they show."""

from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.report import (
    cancer_gene_figures,
    confidence_figures,
    gene_figures,
    subtype_figures,
)
from oncomart.warehouse.report.card import Card
from oncomart.warehouse.report.figure import draw
from oncomart.warehouse.report.queries import Database, record, records

OPENING = '<!doctype html>\n<html lang="en" data-generator="oncomart">'
SECTIONS = {
    "confidence": (
        "Can I trust this gene's CRISPR profile?",
        "After DepMap's gene confidence score (2020).",
        confidence_figures,
    ),
    "cancer-genes": (
        "Is this a cancer gene?",
        "After Safadi, Lovell and Doig (Scientific Reports, 2024).",
        cancer_gene_figures,
    ),
    "subtypes": (
        "Which parts of the genome tell subtypes apart?",
        "After Parida and others (PLoS Computational Biology, 2019).",
        subtype_figures,
    ),
}
TARGETS = """
    select
        coalesce(symbol, gene_id) as "Gene",
        round(confidence, 2) as "Confidence",
        if(needs_caution, 'caution', null) as "Flag",
        round(norm_lrt) as "Selectivity",
        dependency_class as "Class",
        strongest_lineage as "Strongest lineage",
        top_biomarker as "Top biomarker",
        round(cancer_probability, 3) as "Cancer probability",
        case when is_known_cancer_gene then 'known' when is_cancer_candidate then 'candidate' end
            as "Cancer gene",
        ensembl_id as "Ensembl ID"
    from scores.targets
    order by confidence desc nulls last, cancer_probability desc nulls last, gene_id
"""
ACCOUNTS = {
    "Files read": """
        select role as "Role", count(*) as "Files", sum(n_rows) as "Rows"
        from meta.sources group by role order by role
    """,
    "Rows left out": """
        select role as "Role", reason as "Reason", n_rows as "Rows"
        from meta.dropped order by role, n_rows desc
    """,
    "Steps skipped": 'select step as "Step", reason as "Reason" from meta.skipped order by all',
}


def report_page(db: Database) -> str:
    sections = [
        {"id": anchor, "title": title, "credit": credit, "pictures": pictures}
        for anchor, (title, credit, module) in SECTIONS.items()
        if (pictures := draw(module.FIGURES, db))
    ]
    targets = db.sql(TARGETS)
    return _render(
        "report.html",
        release=record(db, "from meta.release"),
        sections=sections,
        targets={"columns": targets.columns, "rows": targets.fetchall()},
        accounts={title: records(db, query) for title, query in ACCOUNTS.items()},
    )


def card_page(db: Database, card: Card, gene_id: str) -> str:
    return _render("card.html", card=card, pictures=draw(gene_figures.FIGURES, db, gene_id))


def write_page(path: Path, page: str) -> None:
    """Replaces an earlier page of ours, and no other file."""
    if path.exists():
        with path.open("rb") as existing:
            if existing.read(len(OPENING)) not in (OPENING.encode(), b""):
                raise InputError(path, "it exists and is no oncomart page. Choose another name")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(page, encoding="utf-8")


def _render(template: str, **values: object) -> str:
    loader = PackageLoader("oncomart.warehouse.report")
    templates = Environment(loader=loader, autoescape=True, undefined=StrictUndefined)
    return OPENING + templates.get_template(template).render(values)
