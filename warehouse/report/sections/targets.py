"""Every gene's scores, in one table."""

from collections import Counter
from typing import Any

from oncomart.warehouse.report.parts import (
    CAUTION,
    GENE,
    GENE_ID,
    Columns,
    Section,
    Views,
    skipped,
    table,
)
from oncomart.warehouse.report.queries import Published, Row, grouped
from oncomart.warehouse.report.sections.cancer_genes import candidates
from oncomart.warehouse.report.words import count, listed, sentence

COLUMNS: Columns = {
    **GENE,
    "dependency_class": (
        "Dependency",
        "Nearly every line needs a common essential gene, and only some need a selective one. A "
        "weakly essential gene is mildly needed everywhere. An inconclusive one seems to be needed "
        "by a few lines. It is blank where the screens cannot tell.",
    ),
    "confidence": (
        "Confidence",
        "How far the gene's CRISPR profile can be trusted, from 0 to 1. It is a ranking, not a "
        "probability.",
    ),
    **CAUTION,
    "n_dependent": ("Dependent lines", "The number of cell lines that need the gene."),
    "mean_effect": (
        "Mean effect",
        "The knockout's mean effect. 0 is none, and -1 is that of a typical essential gene.",
    ),
    "top_biomarker": ("Biomarker", "The feature that best marks the lines that need the gene."),
    "biomarker_direction": (
        "In dependent lines",
        "Whether the biomarker is high, low, present or absent in the lines that need the gene.",
    ),
    "strongest_lineage": ("Strongest lineage", "The lineage that most selectively needs the gene."),
    "strongest_disease": ("[Strongest disease]", "The disease that most selectively needs it."),
    "top_drug": ("Drug", "The drug that best kills the lines that need the gene."),
    "caution_reason": (
        "[Reason for caution]",
        "Why the profile needs caution, or cannot be judged.",
    ),
    "cancer_probability": (
        "Cancer-gene probability",
        "The probability that it is a cancer gene, from a model that never saw its label.",
    ),
    "is_known_cancer_gene": ("Known cancer gene", "Whether the release's list of them has it."),
    "is_cancer_candidate": (
        "[Cancer-gene candidate]",
        "Whether it is on the shortlist of likely cancer genes that are not yet known.",
    ),
    "candidate_rank": (
        "[Candidate's rank]",
        "Its place on the shortlist, by the probability with mutations if the release has one.",
    ),
    "combined_probability": (
        "[Probability with mutations]",
        "The probability that it is a cancer gene, with the cohort's mutations as evidence too.",
    ),
    "mutated_share": (
        "Share of donors mutated",
        "The share of the cohort's profiled donors with a call that changes the gene's protein.",
    ),
    "altered_share": (
        "[Share of donors altered]",
        "The share of the profiled donors in whom it is mutated, amplified, deleted or fused.",
    ),
    "n_amplified_donors": ("[Donors amplified]", "The donors in whom the gene is amplified."),
    "n_deleted_donors": ("[Donors deleted]", "The donors in whom no copy of the gene is left."),
    "n_fused_donors": ("[Donors fused]", "The donors in whom the gene is part of a fusion."),
    "driver_subtypes": ("Driver in", "The subtypes in which mutations make the gene a driver."),
    "is_driver": ("[Driver]", "Whether mutations make it a driver in a subtype or in the cohort."),
    "norm_lrt": ("[Selectivity]", "NormLRT, which is high when a few lines stand apart."),
    "n_models": ("[Lines screened]", "The number of cell lines in which the gene was screened."),
    "biomarker_fdr": ("[Biomarker's FDR]", "The false discovery rate of the gene's biomarker."),
    "predictability": (
        "[Predictability]",
        "How well the lines' features predict the gene's profile, as a correlation.",
    ),
    "closest_paralog": ("[Closest paralog]", "The paralog whose sequence is most like the gene's."),
    "publications": ("[Papers]", "The number of papers on the gene."),
    "name": ("[Full name]", "The gene's approved name."),
    "ensembl_id": ("[Ensembl ID]", "The Ensembl gene ID, which Open Targets uses too."),
    **GENE_ID,
}
SELECTIVE: dict[str, object] = {"dependency_class": "is:selective"}
VIEWS: Views = {
    "Selective": SELECTIVE,
    "Selective, with a biomarker": SELECTIVE | {"top_biomarker": "filled"},
    "Selective, not a known cancer gene": SELECTIVE | {"is_known_cancer_gene": "is:false"},
    "Need caution": {"needs_caution": "is:true"},
    "Cancer-gene candidates": {"is_cancer_candidate": "is:true", "sort": "candidate_rank"},
    "Drivers": {"is_driver": "is:true", "sort": "-mutated_share"},
}
NOTES_AS_COLUMNS, NOTES_IN_SIGHT, LONGEST_NOTE = 8, 2, 24


def has_selective(db: Published) -> bool:
    return bool(db.row("from scores.targets where dependency_class = 'selective' limit 1"))


def section(db: Published) -> Section | None:
    keys = ", ".join(key for key in COLUMNS if db.has("scores.targets", key))
    found = db.columns(f"""
        select {keys}, candidate_rank,
            gene_id in (select gene_id from core.control_genes) as is_control
        from (select * replace (coalesce(symbol, gene_id) as symbol) from scores.targets)
        left join (select gene_id, candidate_rank from ({candidates(db)})) using (gene_id)
        order by dependency_class is distinct from 'selective', confidence desc nulls last,
            cancer_probability desc nulls last, {_by_mutations(db)} mean_effect nulls last, gene_id
    """)
    targets = table("targets", "Targets", "gene", found, COLUMNS, VIEWS)
    if not targets:
        return None
    targets.columns.extend(_notes(db, found["gene_id"]))
    classes = Counter(filter(None, found["dependency_class"]))
    findings = [f"The release scores {count(len(found['gene_id']), 'gene')}."]
    headline = f"{len(found['gene_id']):,}", "genes scored"
    if classes:
        sizes = listed(f"{n:,} {name}" for name, n in classes.most_common())
        lines = count(max(filter(None, found["n_models"])), "cell line")
        findings = [f"Of {count(classes.total(), 'gene')} screened in up to {lines}: {sizes}."]
        findings += _selective(found)
    if classes["selective"]:
        headline = f"{classes['selective']:,}", "selective dependencies"
    findings += (
        _new_drivers(found)
        + _changes(db)
        + _left_out(db)
        + skipped(db, "^(dependenc|biomarker|lineage)")
    )
    return Section("targets", "Which genes are worth a look?", findings, [targets], headline)


def _by_mutations(db: Published) -> str:
    """Orders the genes of a cohort that has no other scores."""
    has_drivers = db.has("scores.targets", "is_driver")
    return "is_driver is not true, mutated_share desc nulls last," if has_drivers else ""


def _selective(found: dict[str, tuple[Any, ...]]) -> list[str]:
    genes = [
        {key: values[place] for key, values in found.items()}
        for place, kind in enumerate(found["dependency_class"])
        if kind == "selective"
    ]
    said = []
    if genes:
        said.append(f"Selective, most trusted first: {listed(map(_name, genes))}.")
    if marked := [gene for gene in genes if gene["top_biomarker"]]:
        best = listed(f"{_name(gene)} ({_biomarker(gene)})" for gene in marked[:3])
        said.append(f"A biomarker goes with {len(marked):,} of them, such as {best}.")
    if n_controls := sum(gene["is_control"] for gene in genes):
        said.append(
            f"Control genes, which every line or none should need, make up {n_controls:,} "
            f"({n_controls / len(genes):.0%}) of the selective ones."
        )
    return said


def _name(gene: Row) -> str:
    return f"{gene['symbol']}{' (caution)' if gene['needs_caution'] else ''}"


def _biomarker(gene: Row) -> str:
    return ": ".join(filter(None, (gene["top_biomarker"], gene.get("biomarker_direction"))))


def _new_drivers(found: dict[str, tuple[Any, ...]]) -> list[str]:
    keys = ("mutated_share", "symbol", "is_driver", "is_known_cancer_gene")
    genes = zip(*(found.get(key, ()) for key in keys), strict=False)
    new = [(share or 0, name) for share, name, driver, known in genes if driver and known is False]
    names = listed(name for _, name in sorted(new, key=lambda gene: -gene[0]))
    return [f"Drivers in the cohort that are not known cancer genes: {names}."] if new else []


def _changes(db: Published) -> list[str]:
    if not db.has("scores.release_changes", "kind"):
        return []
    changed = db.columns(
        "select distinct symbol from scores.release_changes where kind != 'move' order by symbol"
    ).get("symbol")
    if not changed:
        return []
    genes = count(len(changed), "gene")
    return [f"Since the last release, {genes} changed class or flag: {listed(changed)}."]


def _left_out(db: Published) -> list[str]:
    scales = db.rows("from core.matrix_scales where dataset = 'primary' and treatment != 'kept'")
    said = [sentence(f"The gene effects: {row['note'] or row['treatment']}") for row in scales]
    unused = db.rows("""
        select name, reason from scores.line_controls join core.models using (model_id)
        where not is_used order by reason, name
    """)
    return said + [
        sentence(f"Left out {listed(row['name'] for row in rows)}: {reason}")
        for reason, rows in list(grouped(unused, "reason").items())[:3]
    ]


def _notes(db: Published, gene_ids: tuple[str, ...]) -> list[Row]:
    """Short notes, such as a level of druggability, are columns too."""
    notes = db.rows(f"""
        select gene_id, source || ': ' || note as key, note, source, value,
            try_cast(value as double) as number
        from core.gene_notes
        qualify avg(length(value)) over (partition by source, note) <= {LONGEST_NOTE}
        order by position, source, note
    """)
    columns = []
    for place, (key, rows) in enumerate(list(grouped(notes, "key").items())[:NOTES_AS_COLUMNS]):
        kind = "value" if any(row["number"] is None for row in rows) else "number"
        values = {row["gene_id"]: row[kind] for row in rows}
        columns.append(
            {
                "key": key,
                "heading": rows[0]["note"].replace("_", " "),
                "is_hidden": place >= NOTES_IN_SIGHT,
                "help": f"A note from {rows[0]['source']}. No score uses it.",
                "values": [values.get(gene_id) for gene_id in gene_ids],
            }
        )
    return columns
