"""One gene's scores and evidence, in words."""

import textwrap
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from oncomart.warehouse.report.queries import FEATURE_NAMES, Database, Row, record, records
from oncomart.warehouse.results import printable

Line = tuple[str, str]
# A smaller change of the log-odds moves a score by about a point or less.
NOTABLE_CONTRIBUTION = 0.05
# Features that only make sense together are weighed together, under the first.
WEIGHED_WITH = {
    "guide_consistency_max": "guide_consistency_mean",
    "top_feature_importance": "predictability",
    "top_feature_confounder": "predictability",
}
FINDINGS = {
    "guide_consistency_mean": "Its guides' agreement with each other is {:.2f}",
    "unique_guides": "The number of its guides that cut in one place only is {:.0f}",
    "score_consistency": "Its agreement with the second CRISPR dataset is {:.2f}",
    "rnai_consistency": "Its agreement with RNAi is {:.2f}",
    "norm_lrt": "Its selectivity (NormLRT) is {:.0f}",
    "predictability": "The lines' features predict its profile with r = {:.2f}",
}
REASONS_SHOWN = 6
WIDTH, LABEL_WIDTH = 100, 14


@dataclass(frozen=True)
class Card:
    title: str
    subtitle: str
    sections: dict[str, list[Line]]
    footnote: str = "A signed number in brackets is what a finding adds to the score's log-odds."

    def text(self) -> str:
        lines = [printable(self.title), printable(self.subtitle)]
        for heading, entries in self.sections.items():
            lines += ["", heading]
            for label, words in entries:
                first, rest = f"  {label:<{LABEL_WIDTH}}", " " * (2 + LABEL_WIDTH)
                lines += textwrap.wrap(
                    printable(words), WIDTH, initial_indent=first, subsequent_indent=rest
                )
        return "\n".join([*lines, "", self.footnote])


def gene_card(db: Database, gene: Row) -> Card:
    gene_id, release = gene["gene_id"], record(db, "from meta.release")
    target = record(db, "from scores.targets where gene_id = $gene", gene=gene_id)
    entrez = gene["entrez_id"] and f"NCBI {gene['entrez_id']}"
    ids = ", ".join(filter(None, (gene_id, entrez, gene["ensembl_id"])))
    simulated = " (simulated data)" if release["is_simulated"] else ""
    sections = {
        "Can I trust its CRISPR profile?": list(_confidence(db, gene_id)),
        "Which cell lines depend on it?": list(_dependency(db, target)),
        "Is it a cancer gene?": list(_cancer(db, gene)),
        "Since the last release": list(_changes(db, gene_id)),
    }
    return Card(
        title=": ".join(filter(None, (gene["symbol"] or gene_id, gene["name"]))),
        subtitle=f"{ids}. Release {release['release_id']}{simulated}",
        sections={heading: lines for heading, lines in sections.items() if lines},
    )


def _confidence(db: Database, gene_id: str) -> Iterator[Line]:
    score = record(db, "from scores.gene_confidence where gene_id = $gene", gene=gene_id)
    if score.get("confidence") is None:
        absent = "The gene is not in the release's primary CRISPR dataset"
        yield "Missing", _why_absent(db, "scores.gene_confidence", "screens", "confidence", absent)
        return
    verdict = {True: " Treat it with caution.", False: ""}.get(
        score["needs_caution"], " Too few genes are labelled bad to say where caution starts."
    )
    interval = f"90% interval {score['confidence_low']:.2f} to {score['confidence_high']:.2f}"
    yield (
        "Confidence",
        f"{score['confidence']:.2f} ({interval}), {_rank(score['percentile'])}.{verdict}",
    )

    evidence = records(db, "from scores.confidence_evidence where gene_id = $gene", gene=gene_id)
    weights: dict[str, float] = defaultdict(float)
    for row in evidence:
        weights[WEIGHED_WITH.get(row["feature"]) or row["feature"]] += row["contribution"] or 0
    measured = [row for row in evidence if row["feature"] in FINDINGS and row["value"] is not None]
    for row in sorted(measured, key=lambda row: -weights[row["feature"]]):
        finding, weight = FINDINGS[row["feature"]].format(row["value"]), weights[row["feature"]]
        rank = "" if row["feature"] == "unique_guides" else f", {_rank(row['percentile'])}"
        yield _side(weight), f"{finding}{rank} ({weight:+.2f})."
    for rule in records(
        db,
        "from scores.confidence_rules where gene_id = $gene order by kind desc, rule",
        gene=gene_id,
    ):
        yield "Suspect" if rule["kind"] == "suspect" else "Rescued", _sentence(rule["detail"])
    yield from _guides(db, gene_id)
    gaps = defaultdict(list)
    for row in evidence:
        if row["missing_reason"]:
            gaps[row["missing_reason"]].append(FEATURE_NAMES[row["feature"]])
    for reason, names in gaps.items():
        yield "Missing", _sentence(f"{'; '.join(names)}: {reason}")


def _guides(db: Database, gene_id: str) -> Iterator[Line]:
    for guide in records(
        db, "from scores.guides where gene_id = $gene order by guide", gene=gene_id
    ):
        notes = []
        if guide["is_most_discordant"] and guide["mean_agreement"] < 0.5:
            notes.append(f"disagrees with its siblings (agreement {guide['mean_agreement']:.2f})")
        if guide["other_genes"]:
            notes.append(f"also hits {textwrap.shorten(guide['other_genes'], 60)}")
        elif (guide["total_alignments"] or 0) > 1:
            notes.append(f"matches {guide['total_alignments']} places")
        if notes:
            yield "Guide", f"{guide['guide']} {' and '.join(notes)}."


def _dependency(db: Database, target: Row) -> Iterator[Line]:
    if not target.get("n_models"):
        return
    lines = f"{target['n_dependent']} of {target['n_models']} lines depend on it"
    yield (
        "Class",
        f"{_sentence(target['dependency_class'])} {lines}; mean effect "
        f"{target['mean_effect']:.2f}.",
    )
    is_listed = "from core.control_genes where gene_id = $gene and control = 'common_essential'"
    if record(db, is_listed, gene=target["gene_id"]):
        yield "Control", "It is on the release's list of known common essential genes."
    if lineage := target["strongest_lineage"]:
        yield (
            "Lineage",
            f"{lineage} (effect size {target['lineage_effect_size']:.1f}, FDR "
            f"{target['lineage_fdr']:.1g}).",
        )
    model = record(
        db,
        "from scores.predictability where gene_id = $gene and model = 'full'",
        gene=target["gene_id"],
    )
    if target["top_biomarker"]:
        yield "Biomarker", f"{target['top_biomarker']}."
    elif model and model["top_feature_confounder"]:
        yield "Biomarker", f"None. Its top feature, {model['top_feature']}, is a confounder."
    elif model:
        yield "Biomarker", "None: its profile is predicted too poorly to name one."
    # The best of thousands of genes correlates by chance, so the p-value is Bonferroni-corrected.
    partners = records(
        db,
        """
        from scores.codependencies
        where gene_id = $gene and p_value < 0.05 / (select count(*) from scores.dependencies)
        order by rank limit 3
        """,
        gene=target["gene_id"],
    )
    if partners:
        yield (
            "Correlates",
            ", ".join(
                f"{row['partner_symbol']} (r = "
                f"{row['correlation']:.2f}{', same arm' if row['is_same_arm'] else ''})"
                for row in partners
            )
            + ".",
        )


def _cancer(db: Database, gene: Row) -> Iterator[Line]:
    score = record(db, "from scores.cancer_genes where gene_id = $gene", gene=gene["gene_id"])
    if not score:
        absent = "Only HGNC's protein-coding genes are scored"
        yield "Missing", _why_absent(db, "scores.cancer_genes", "genes", "cancer", absent)
        return
    yield (
        "Probability",
        f"{score['probability']:.3f}, {_rank(score['percentile'])}, from a model that never "
        "saw its label.",
    )
    status = (
        "Not labelled, and above the threshold: a candidate."
        if score["is_candidate"]
        else "Neither labelled nor a candidate."
    )
    yield "Status", "A known cancer gene in this release's labels." if score["is_known"] else status
    if score["matched_percentile"] is not None and score["publications"] is not None:
        place = _rank(score["matched_percentile"], "equally studied genes")
        yield "Study bias", f"{score['publications']:,} papers; it scores {place}."
    reasons = records(
        db,
        """
        select * from scores.cancer_gene_contributions where gene_id = $gene
        qualify rank < max(rank) over () and rank <= $shown order by contribution desc
        """,
        gene=gene["gene_id"],
        shown=REASONS_SHOWN,
    )
    for row in reasons:
        value = "" if row["value"] is None else f" is {row['value']:.3g}"
        detail = f", chiefly {row['detail']}" if row["detail"] else ""
        yield (
            _side(row["contribution"]),
            f"{row['feature']}{value}{detail} ({row['contribution']:+.2f}).",
        )


def _changes(db: Database, gene_id: str) -> Iterator[Line]:
    changes = records(
        db, "from scores.release_changes where gene_id = $gene order by score", gene=gene_id
    )
    moved = [row for row in changes if f"{row['previous']:.3f}" != f"{row['current']:.3f}"]
    for row in moved:
        yield (
            "Rose" if row["change"] > 0 else "Fell",
            f"{row['score']}, from {row['previous']:.3f} to {row['current']:.3f}.",
        )
    if changes and not moved:
        yield "Unchanged", f"Its scores are those of {changes[0]['previous_release_id']}."
    elif not changes:
        yield "Nothing", "No earlier release scored this gene."


def _why_absent(db: Database, table: str, section: str, step: str, otherwise: str) -> str:
    """`otherwise` holds when the analysis ran, and left out this gene alone."""
    if record(db, f"from {table} limit 1"):
        return _sentence(otherwise)
    reason = record(
        db,
        "select reason from meta.skipped where contains(step, $step) order by step",
        step=step,
    ).get("reason", f"the manifest has no `{section}` section")
    return _sentence(f"The analysis was skipped: {reason}")


def _side(contribution: float) -> str:
    if abs(contribution) < NOTABLE_CONTRIBUTION:
        return "Neutral"
    return "For" if contribution > 0 else "Against"


def _rank(percentile: float | None, among: str = "genes") -> str:
    # Rounded down, so that only the top gene is above 100%.
    percent = int((percentile or 0) * 100)
    return f"above {percent}% of {among}" if percent else f"among the lowest of {among}"


def _sentence(words: str) -> str:
    return f"{words[:1].upper()}{words[1:].rstrip('.')}."
