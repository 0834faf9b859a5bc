"""Every gene's scores, in one table."""

from collections import Counter
from typing import Any

from oncomart.warehouse.report.parts import Section, Table, skipped, table_columns
from oncomart.warehouse.report.queries import Published, Row, grouped
from oncomart.warehouse.report.words import count, listed, sentence

HEADINGS = {
    "symbol": "Gene",
    "dependency_class": "Dependency",
    "confidence": "Confidence",
    "needs_caution": "Needs caution",
    "n_dependent": "Dependent lines",
    "mean_effect": "Mean effect",
    "top_biomarker": "Biomarker",
    "biomarker_direction": "In dependent lines",
    "strongest_lineage": "Strongest lineage",
    "strongest_disease": "[Strongest disease]",
    "top_drug": "Drug",
    "caution_reason": "[Reason for caution]",
    "cancer_probability": "Cancer-gene probability",
    "is_known_cancer_gene": "Known cancer gene",
    "is_cancer_candidate": "[Cancer-gene candidate]",
    "combined_probability": "[Probability with mutations]",
    "mutated_share": "Share of donors mutated",
    "driver_subtypes": "Driver in",
    "is_driver": "[Driver]",
    "norm_lrt": "[Selectivity]",
    "n_models": "[Lines screened]",
    "biomarker_fdr": "[Biomarker's FDR]",
    "predictability": "[Predictability]",
    "closest_paralog": "[Closest paralog]",
    "publications": "[Papers]",
    "name": "[Full name]",
    "ensembl_id": "[Ensembl ID]",
    "gene_id": "[Gene ID]",
}
SELECTIVE: dict[str, object] = {"dependency_class": "is:selective"}
VIEWS: dict[str, dict[str, object]] = {
    "Selective": SELECTIVE,
    "Selective, with a biomarker": SELECTIVE | {"top_biomarker": "filled"},
    "Selective, not a known cancer gene": SELECTIVE | {"is_known_cancer_gene": "is:false"},
    "Need caution": {"needs_caution": "is:true"},
    "Cancer-gene candidates": {"is_cancer_candidate": "is:true", "sort": "-cancer_probability"},
    "Drivers": {"is_driver": "is:true", "sort": "-mutated_share"},
}
NOTES_AS_COLUMNS, NOTES_IN_SIGHT, LONGEST_NOTE = 8, 2, 24


def section(db: Published) -> Section | None:
    keys = ", ".join(key for key in HEADINGS if db.has("scores.targets", key))
    found = db.columns(f"""
        select {keys}
        from (select * replace (coalesce(symbol, gene_id) as symbol) from scores.targets)
        order by dependency_class is distinct from 'selective', confidence desc nulls last,
            cancer_probability desc nulls last, gene_id
    """)
    if not found:
        return None
    columns = table_columns(db, found, HEADINGS, "scores.targets") + _notes(db, found["gene_id"])
    classes = Counter(filter(None, found["dependency_class"]))
    findings = [f"The release scores {count(len(found['gene_id']), 'gene')}."]
    headline = f"{len(found['gene_id']):,}", "genes scored"
    if classes:
        sizes = listed(f"{n:,} {name}" for name, n in classes.most_common())
        lines = count(max(filter(None, found["n_models"])), "cell line")
        findings = [f"Of {count(classes.total(), 'gene')} screened in up to {lines}: {sizes}."]
        findings += _selective(db)
        headline = f"{classes['selective']:,}", "selective dependencies"
    findings += (
        _new_drivers(found)
        + _changes(db)
        + _left_out(db)
        + skipped(db, "^(dependenc|biomarker|lineage)")
    )
    table = Table("targets", "Targets", "gene", columns, VIEWS)
    return Section("targets", "Which genes are worth a look?", findings, [table], headline)


def _selective(db: Published) -> list[str]:
    direction = "biomarker_direction" if db.has("scores.targets", "biomarker_direction") else "null"
    genes = db.rows(f"""
        select coalesce(symbol, gene_id) || if(needs_caution, ' (caution)', '') as symbol,
            top_biomarker || coalesce(': ' || {direction}, '') as top_biomarker,
            gene_id in (select gene_id from core.control_genes) as is_control
        from scores.targets where dependency_class = 'selective'
        order by confidence desc nulls last, gene_id
    """)
    said = []
    if genes:
        said.append(f"Selective, most trusted first: {listed(gene['symbol'] for gene in genes)}.")
    if marked := [gene for gene in genes if gene["top_biomarker"]]:
        best = listed(f"{gene['symbol']} ({gene['top_biomarker']})" for gene in marked[:3])
        said.append(f"A biomarker goes with {len(marked):,} of them, such as {best}.")
    if n_controls := sum(gene["is_control"] for gene in genes):
        said.append(
            f"Control genes, which every line or none should need, make up {n_controls:,} "
            f"({n_controls / len(genes):.0%}) of the selective ones."
        )
    return said


def _new_drivers(found: dict[str, tuple[Any, ...]]) -> list[str]:
    keys = ("mutated_share", "symbol", "is_driver", "is_known_cancer_gene")
    genes = zip(*(found.get(key, ()) for key in keys), strict=False)
    new = sorted(
        (-share, name) for share, name, driver, known in genes if driver and known is False
    )
    names = listed(name for _, name in new)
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
