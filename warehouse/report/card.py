"""Genes' scores and evidence, in words: for the terminal, the card's page and the report."""

import re
import textwrap
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from oncomart.warehouse.report.card_alterations import ALTERATION_FACTS, alteration_lines
from oncomart.warehouse.report.card_findings import (
    FINDING_FACTS,
    contrast_lines,
    dependent_lines,
    survival_lines,
)
from oncomart.warehouse.report.queries import Published, Row, grouped
from oncomart.warehouse.report.words import (
    codon,
    confidence_name,
    count,
    go_terms,
    listed,
    property_name,
    sentence,
)
from oncomart.warehouse.results import printable

Line = tuple[str, str]
Facts = dict[str, list[Row]]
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
    "guide_reliability": "Its guides' reliability (Cronbach's alpha) is {:.2f}",
    "spread": "Its spread between lines is {:.1f} times that of noise",
    "unexpressed_share": "Lines that do not express it hold {:.0%} of its depletion",
    "lines_screened": "It was screened in {:.0f} lines",
    "unique_guides": "The number of its guides that cut in one place only is {:.0f}",
    "score_consistency": "Its agreement with the second CRISPR dataset is {:.2f}",
    "rnai_consistency": "Its agreement with RNAi is {:.2f}",
    "norm_lrt": "Its selectivity (NormLRT) is {:.0f}",
    "predictability": "The lines' features predict its profile with r = {:.2f}",
}
# These can only count against a gene, and are mentioned only when they do.
PENALTIES = ("unexpressed_share", "lines_screened")
# A percentile among genes would add nothing to these.
UNRANKED = ("unique_guides", *PENALTIES)
# Each kind of fact: its query, and the order of one gene's rows.
FACTS = {
    "target": ("from scores.targets", "1"),
    "class": ("from scores.dependencies where dependency_class is null", "1"),
    "confidence": ("from scores.gene_confidence where confidence is not null", "1"),
    "evidence": ("select * exclude (symbol) from scores.confidence_evidence", "feature"),
    "rules": ("from scores.confidence_rules", "kind desc, rule"),
    "essential": ("from core.control_genes where control = 'common_essential'", "1"),
    "biomarkers": ("from scores.biomarkers where is_supported and rank <= 3", "rank"),
    "model": ("from scores.predictability where model = 'full'", "1"),
    "drugs": (
        """
        select drug, gene_id, rank, correlation, n_models, fdr, p_value, is_target, is_supported
        from scores.drug_associations where is_supported or is_target
        """,
        "is_supported desc, is_target desc, p_value, drug",
    ),
    # The best of thousands of genes correlates by chance, so the p-value is Bonferroni-corrected.
    "partners": (
        """
        select gene_id, rank, partner_symbol, correlation, is_same_arm from scores.codependencies
        where rank <= 3 and p_value < 0.05 / (select count(*) from scores.dependencies)
        """,
        "rank",
    ),
    "screens": (
        """
        select gene_id, count(*) as n_lines, count(*) filter (is_hit) as n_hits,
            array_to_string(list(printf('%s (%.2f, %d of %d guides)', name, effect,
                n_supporting_guides, n_guides) order by effect) filter (is_hit)[:4], ', ') as best
        from scores.screen_hits join core.models using (model_id) group by gene_id
        """,
        "1",
    ),
    "mutated": (
        """
        select gene_id, subtype, n_donors, n_mutated, mutated_share, expected_mutated, fdr,
            is_driver
        from scores.mutated_genes
        qualify subtype = 'all' or is_driver or n_mutated > 1 and 1 = row_number() over (
            partition by gene_id order by subtype = 'all', mutated_share desc, subtype
        )
        """,
        "subtype != 'all', mutated_share desc, subtype",
    ),
    **ALTERATION_FACTS,
    **FINDING_FACTS,
    "hotspots": ("from scores.hotspots where subtype = 'all'", "n_mutated desc, position"),
    "cancer": ("from scores.cancer_genes", "1"),
    "reasons": (
        """
        select gene_id, feature, value, detail, contribution from scores.cancer_gene_contributions
        qualify rank < max(rank) over (partition by gene_id) and rank <= 6
        """,
        "contribution desc, feature",
    ),
    "notes": ("from core.gene_notes", "position, source, note"),
    "paralogs": ("from core.paralogs", "identity desc nulls last, paralog_symbol"),
    "changes": ("from scores.release_changes", "score"),
}
FOOTNOTE = "A signed number in brackets is what a finding adds to the score's log-odds."
DRUGS_SHOWN = 3
WIDTH, LABEL_WIDTH = 100, 14


@dataclass(frozen=True)
class Card:
    title: str
    subtitle: str
    sections: dict[str, list[Line]]

    def text(self) -> str:
        lines = [printable(self.title), printable(self.subtitle)]
        for heading, entries in self.sections.items():
            lines += ["", heading]
            for label, words in entries:
                first, rest = f"  {label:<{LABEL_WIDTH}}", " " * (2 + LABEL_WIDTH)
                lines += textwrap.wrap(
                    printable(words), WIDTH, initial_indent=first, subsequent_indent=rest
                )
        is_weighed = any(re.search(r"\([+-]\d", line) for line in lines)
        return "\n".join(lines + ["", FOOTNOTE] * is_weighed)


def judged_guides(db: Published) -> str:
    """A query for `scores.guides`. An older release lacks `is_discordant`."""
    if db.has("scores.guides", "is_discordant"):
        return "from scores.guides"
    verdict = "is_most_discordant and mean_agreement < 0.5"
    return f"select *, {verdict} as is_discordant from scores.guides"


def weighed_evidence(evidence: list[Row]) -> list[Row]:
    """A gene's features, the most favourable first, as both its text and its plot weigh them."""
    weights: dict[str, float] = defaultdict(float)
    for row in evidence:
        weights[WEIGHED_WITH.get(row["feature"]) or row["feature"]] += row["contribution"] or 0
    leading = [row for row in evidence if row["feature"] not in WEIGHED_WITH]
    weighed = [row | {"contribution": weights[row["feature"]]} for row in leading]
    return sorted(weighed, key=lambda row: -row["contribution"])


def gene_card(db: Published, gene_id: str) -> Card:
    return gene_cards(db, [gene_id])[gene_id]


def gene_cards(db: Published, gene_ids: list[str]) -> dict[str, Card]:
    guides = {"guides": (judged_guides(db), "guide")}
    # A constant lets DuckDB skip the other genes' rows.
    chosen = "gene_id = $genes[1]" if len(gene_ids) == 1 else "gene_id in (select unnest($genes))"
    tables = {
        kind: grouped(
            db.rows(f"from ({query}) where {chosen} order by {order}", genes=gene_ids), "gene_id"
        )
        for kind, (query, order) in (FACTS | guides | {"gene": (db.genes, "1")}).items()
    }
    release = db.release()
    stamp = f"Release {release['release_id']}" + " (simulated data)" * release["is_simulated"]
    unscreened = _why_absent(db, "scores.gene_confidence", "confidence", "screens", "confidence")
    unscored = _why_absent(db, "scores.cancer_genes", "probability", "genes", "cancer")
    has_calls = bool(db.row("from scores.mutated_genes limit 1"))
    cards = {}
    for gene_id in gene_ids:
        facts = {kind: rows.get(gene_id, []) for kind, rows in tables.items()}
        (gene,) = facts["gene"]
        entrez = gene["entrez_id"] and f"NCBI {gene['entrez_id']}"
        sections = {
            "Does its knockout differ between your arms?": list(contrast_lines(facts)),
            "Can I trust its CRISPR profile?": [*_confidence(facts, unscreened), *_guides(facts)],
            "Which cell lines depend on it?": list(_dependency(facts)),
            "Does a drug act like its knockout?": list(_drugs(facts)),
            "Is it mutated in the cohort?": list(_mutations(facts)) if has_calls else [],
            "Is it amplified, deleted or fused?": list(alteration_lines(facts)),
            "Does it go with survival?": list(survival_lines(facts)),
            "Is it a cancer gene?": list(_cancer(facts, unscored)),
            "Notes": list(_notes(facts)),
            "Since the last release": list(_changes(facts)),
        }
        # What was found comes before what is missing.
        ordered = sorted(sections.items(), key=lambda part: [*dict(part[1])] == ["Missing"])
        cards[gene_id] = Card(
            ": ".join(filter(None, (gene["symbol"] or gene_id, gene["name"]))),
            f"{', '.join(filter(None, (gene_id, entrez, gene['ensembl_id'])))}. {stamp}",
            {heading: lines for heading, lines in ordered if lines},
        )
    return cards


def _confidence(facts: Facts, skip: str | None) -> Iterator[Line]:
    if not facts["confidence"]:
        yield "Missing", skip or "The gene is not in the release's primary CRISPR dataset."
        return
    (score,) = facts["confidence"]
    verdict = " Treat it with caution." if score["needs_caution"] else ""
    interval = ""
    if score["confidence_low"] is not None:
        interval = (
            f" (90% interval {score['confidence_low']:.2f} to {score['confidence_high']:.2f})"
        )
    yield (
        "Confidence",
        f"{score['confidence']:.2f}{interval}, {_rank(score['percentile'])}.{verdict}",
    )

    if score["needs_caution"] is None:
        reason = score.get("caution_reason") or "too few genes are labelled bad"
        yield "Caution", sentence(f"This release cannot tell whether it needs any: {reason}")
    elif score.get("caution_reason"):
        yield "Caution", sentence(score["caution_reason"])

    for row in weighed_evidence(facts["evidence"]):
        feature = row["feature"]
        if row["value"] is not None and (feature not in PENALTIES or row["contribution"]):
            finding = FINDINGS.get(feature) or confidence_name(feature) + " is {:.2f}"
            rank = "" if feature in UNRANKED else f", {_rank(row['percentile'])}"
            # The spread is stored as the log2 of that ratio.
            value = 2 ** row["value"] if feature == "spread" else row["value"]
            yield _weighed(finding.format(value) + rank, row["contribution"])
    gaps = defaultdict(list)
    for row in facts["evidence"]:
        if row["missing_reason"]:
            gaps[row["missing_reason"]].append(confidence_name(row["feature"]))
    for rule in facts["rules"]:
        yield "Suspect" if rule["kind"] == "suspect" else "Rescued", sentence(rule["detail"])
    for reason, names in gaps.items():
        yield "Missing", sentence(f"{'; '.join(names)}: {reason}")


def _guides(facts: Facts) -> Iterator[Line]:
    n_plain = 0
    for guide in facts["guides"]:
        notes = []
        if guide["is_discordant"]:
            measures = f"agreement {guide['mean_agreement']:.2f}"
            if ratio := guide.get("distance_ratio"):
                measures += f"; {ratio:.1f} times as far from them as they are from each other"
            notes.append(f"disagrees with its siblings ({measures})")
        if guide["other_genes"]:
            notes.append(f"also hits {textwrap.shorten(guide['other_genes'], 60)}")
        elif (guide["total_alignments"] or 0) > 1:
            notes.append(f"matches {guide['total_alignments']} places")
        if notes:
            yield "Guide", f"{guide['guide']} {' and '.join(notes)}."
        n_plain += not notes and guide["mean_agreement"] is not None
    if n_plain:
        yield "Guides", f"{n_plain} of {len(facts['guides'])} raise no flag."
    elif facts["guides"] and all(guide["mean_agreement"] is None for guide in facts["guides"]):
        yield "Guides", f"It has {len(facts['guides'])}, whose agreement could not be scored."


def _dependency(facts: Facts) -> Iterator[Line]:
    for target in facts["target"]:
        if not target["n_models"]:
            break
        mean = f"mean effect {target['mean_effect']:.2f}"
        if target["dependency_class"] is None or target["n_dependent"] is None:
            reason = next((row.get("class_reason") for row in facts["class"]), None)
            verdict = target["dependency_class"] or f"can't tell: {reason or 'too little data'}"
            yield "Class", f"{sentence(verdict)} In {count(target['n_models'], 'line')}, {mean}."
        else:
            lines = f"{target['n_dependent']} of {target['n_models']} lines depend on it"
            yield "Class", f"{sentence(target['dependency_class'])} {lines}; {mean}."
        yield from dependent_lines(facts)
        if target.get("is_unexpressed_effect"):
            reason = f"{target['caution_reason']}, so the effect is probably an artefact"
            yield "Caution", sentence(reason)
        if facts["essential"]:
            yield "Control", "It is on the release's list of known common essential genes."
        if lineage := target["strongest_lineage"]:
            size, fdr = target["lineage_effect_size"], target["lineage_fdr"]
            yield "Lineage", f"{lineage} (effect size {size:.1f}, FDR {fdr:.1g})."
        if disease := target.get("strongest_disease"):
            size, fdr = target["disease_effect_size"], target["disease_fdr"]
            yield "Disease", f"{disease} (effect size {size:.1f}, FDR {fdr:.1g})."
    if not _is_artefact(facts):
        yield from _biomarkers(facts)
    for own in facts["screens"]:
        best = f"; strongest in {own['best']}" if own["n_hits"] else ""
        yield "Your screens", f"A hit in {own['n_hits']} of {count(own['n_lines'], 'line')}{best}."
    partners = [
        f"{row['partner_symbol']} (r = {row['correlation']:.2f}"
        f"{', same arm' if row['is_same_arm'] else ''})"
        for row in facts["partners"]
    ]
    if partners:
        yield "Correlates", f"{', '.join(partners)}."


def _biomarkers(facts: Facts) -> Iterator[Line]:
    for row in facts["biomarkers"]:
        lines = f"{row['n_with']} of {row['n_models']} lines with it"
        size = f"effect {row['effect_size']:+.2f}"
        if row["n_with"] is None:
            lines, size = "lines with more of it", f"{size} per SD, {row['n_models']} lines"
        verdict = f"the {lines} are {row['direction']} ({size}, FDR {row['fdr']:.1g})"
        yield "Biomarker", f"{row['feature']}: {verdict}."
    if facts["biomarkers"]:
        return
    for target, model in zip(facts["target"], facts["model"], strict=False):
        if target["top_biomarker"]:
            yield "Biomarker", f"{target['top_biomarker']}."
        elif model["top_feature_confounder"]:
            yield "Biomarker", f"None. Its top feature, {model['top_feature']}, is a confounder."
        else:
            yield "Biomarker", "None is supported."


def _drugs(facts: Facts) -> Iterator[Line]:
    if _is_artefact(facts):
        return
    supported = [row for row in facts["drugs"] if row["is_supported"]]
    for row in supported[:DRUGS_SHOWN]:
        drug = row["drug"] + ", which targets it," * row["is_target"]
        fit = f"r = {row['correlation']:.2f} over {row['n_models']} lines, FDR {row['fdr']:.1g}"
        place = f"The gene ranks {row['rank']} for this drug"
        yield "Drug", f"{drug} kills the lines that need it ({fit}). {place}."
    if others := [row["drug"] for row in facts["drugs"] if not row["is_supported"]]:
        yield "Unconfirmed", f"Listed as targeting it, without support here: {listed(others, 4)}."


def _is_artefact(facts: Facts) -> bool:
    return any(target.get("is_unexpressed_effect") for target in facts["target"])


def _mutations(facts: Facts) -> Iterator[Line]:
    if not facts["mutated"]:
        yield "Mutated", "No call of the cohort changes its protein."
    for row in facts["mutated"]:
        words = f"{row['n_mutated']:,} of {row['n_donors']:,} donors"
        share = row["mutated_share"]
        words += " known to be profiled for it" if share is None else f" ({share:.1%})"
        if row["fdr"] is not None:
            words += f"; chance gives {row['expected_mutated']:.1f} (FDR {row['fdr']:.1g})"
        where = "Whole cohort" if row["subtype"] == "all" else row["subtype"]
        yield "Driver" if row["is_driver"] else "Mutated", f"{where}: {words}."
    sites = []
    for row in facts["hotspots"]:
        site = codon(row["protein_change"] or "") or f"{row['chrom']}:{row['position']}"
        sites.append(f"{site} ({row['n_mutated']:,} donors)")
    if sites:
        yield "Hotspots", f"{listed(sites, 4)}."


def _cancer(facts: Facts, skip: str | None) -> Iterator[Line]:
    if not facts["cancer"]:
        yield "Missing", skip or "Only HGNC's protein-coding genes are scored."
        return
    (score,) = facts["cancer"]
    place = _rank(score["percentile"])
    words = f"{score['probability']:.3f}, {place}, from a model that never saw its label."
    if (combined := score.get("combined_probability")) is not None:
        words += f" With the cohort's mutations, {combined:.3f}."
    yield "Probability", words
    status = "Neither labelled nor a candidate."
    if score["is_candidate"]:
        status = "Not labelled, and a candidate."
    yield "Status", "A known cancer gene in this release's labels." if score["is_known"] else status
    if score["matched_percentile"] is not None and score["publications"] is not None:
        place = _rank(score["matched_percentile"], "equally studied genes")
        yield "Study bias", f"{count(score['publications'], 'paper')}; it scores {place}."
    for row in facts["reasons"]:
        words = property_name(row["feature"])
        if (value := row["value"]) is not None:
            words += f": {value:,.0f}" if abs(value) >= 1000 else f": {value:.3g}"
        if row["detail"]:
            words += f", chiefly {go_terms().get(row['detail'], row['detail'])}"
        yield _weighed(words, row["contribution"])


def _notes(facts: Facts) -> Iterator[Line]:
    for source, notes in grouped(facts["notes"], "source").items():
        words = "; ".join(f"{row['note']}: {row['value']}" for row in notes)
        yield "Note", f"{words} ({source})."
    paralogs = [
        row["paralog_symbol"] + (f" ({row['identity']:.0f}% identical)" if row["identity"] else "")
        for row in facts["paralogs"]
    ]
    if paralogs:
        yield "Paralogs", f"{listed(paralogs, 4)}."


def _changes(facts: Facts) -> Iterator[Line]:
    for row in facts["changes"]:
        score = sentence(row["score"].replace("_", " "))[:-1]
        if row.get("kind", "move") != "move":
            before, after = (row[f"{when}_label"] or "blank" for when in ("previous", "current"))
            yield "Changed", f"{score}, from {before} to {after}."
        elif (before := f"{row['previous']:.3f}") != (after := f"{row['current']:.3f}"):
            yield "Rose" if row["change"] > 0 else "Fell", f"{score}, from {before} to {after}."


def _why_absent(db: Published, table: str, score: str, section: str, step: str) -> str | None:
    """None if the analysis ran."""
    if db.row(f"from {table} where {score} is not null limit 1"):
        return None
    query = "from meta.skipped where contains(step, $step) order by step != $step, step"
    reason = db.row(query, step=step).get("reason", f"the manifest has no `{section}` section")
    return sentence(f"The analysis was skipped: {reason}")


def _weighed(finding: str, contribution: float) -> Line:
    side = "For" if contribution > 0 else "Against"
    is_notable = abs(contribution) >= NOTABLE_CONTRIBUTION
    return side if is_notable else "Neutral", f"{finding} ({contribution:+.2f})."


def _rank(percentile: float | None, among: str = "genes") -> str:
    # Rounded down, so that only the top gene is called the highest.
    percent = int((percentile or 0) * 100)
    if percent == 100:
        return f"the highest of {among}"
    return f"above {percent}% of {among}" if percent else f"among the lowest of {among}"
