"""The gene card's lines on dependent cell lines, on the arms of screens and on survival."""

from collections.abc import Iterator

from oncomart.warehouse.report.queries import Row
from oncomart.warehouse.report.sections import contrasts, survival
from oncomart.warehouse.report.words import listed

LINES_NAMED, SHOWN = 6, 4
# Each kind of fact: its query, and the order of one gene's rows.
FINDING_FACTS = {
    "lines": (
        f"""
        with strongest as (
            select gene_id, count(*) as n_dependent, unnest(
                min({{'effect': effect, 'model_id': model_id}}, {LINES_NAMED}), recursive := true
            )
            from core.gene_effects join scores.line_controls using (model_id)
            where dataset = 'primary' and effect < dependency_cutoff group by gene_id
        )
        select gene_id, n_dependent, effect, model_id, coalesce(name, model_id) as name
        from strongest join core.models using (model_id)
        """,
        "effect, model_id",
    ),
    "contrasts": (
        f"select gene_id, contrast, direction, difference, z, fdr from ({contrasts.GENES})",
        "abs(z) desc, contrast",
    ),
    "survival": (f"from ({survival.TESTS}) where fdr < {survival.LEVEL}", "p_value, subtype"),
}


def dependent_lines(facts: dict[str, list[Row]]) -> Iterator[tuple[str, str]]:
    if lines := facts["lines"]:
        names = [f"{line['name']} (effect {line['effect']:.2f})" for line in lines]
        if n_more := lines[0]["n_dependent"] - len(lines):
            names.append(f"{n_more:,} more")
        yield "Lines", f"These need it, with the strongest effect first: {listed(names)}."


def contrast_lines(facts: dict[str, list[Row]]) -> Iterator[tuple[str, str]]:
    for row in facts["contrasts"][:SHOWN]:
        figures = f"the difference is {row['difference']:+.2f} (FDR {row['fdr']:.1g})"
        yield (row["direction"] or "no hit").capitalize(), f"In {row['contrast']}, {figures}."


def survival_lines(facts: dict[str, list[Row]]) -> Iterator[tuple[str, str]]:
    for test in facts["survival"][:SHOWN]:
        yield "Survival", survival.finding(test)
