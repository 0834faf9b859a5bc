"""The drugs that kill the lines that need a gene."""

from oncomart.warehouse.report.parts import (
    BLUE,
    CAUTION,
    FDR,
    GENE,
    GENE_ID,
    ORANGE,
    Columns,
    Figure,
    Section,
    Views,
    axis,
    bars,
    by_column,
    skipped,
    table,
)
from oncomart.warehouse.report.queries import Published, Row, grouped
from oncomart.warehouse.report.words import count, headline, listed

COLUMNS: Columns = {
    **GENE,
    "drug": ("Drug", "The drug's name, or else its ID."),
    "correlation": (
        "Correlation",
        "It is positive if the drug kills the lines that need the gene. Lineage and each line's "
        "general sensitivity to drugs are allowed for.",
    ),
    **FDR,
    "is_supported": ("Supported", "Whether the correlation is positive and beyond chance."),
    "is_target": ("Listed target", "Whether the files list the gene as a target of the drug."),
    "rank": ("Gene's rank", "The gene's place among all screened genes for this drug."),
    **CAUTION,
    "n_models": ("Lines", "The lines that have both a response to the drug and a gene effect."),
    "mechanism": ("Mechanism", "The drug's mechanism or pathway, as the files word it."),
    **GENE_ID,
}
VIEWS: Views = {
    "Confirmed targets": {"is_supported": "is:true", "is_target": "is:true"},
    "Supported, not a listed target": {"is_supported": "is:true", "is_target": "is:false"},
    "Listed targets without support": {"is_supported": "is:false"},
}
PAIRS = """
    select pairs.* replace (coalesce(symbol, gene_id) as symbol), mechanism
    from scores.drug_associations as pairs join core.drugs using (drug)
    where is_supported or is_target order by is_supported desc, fdr, p_value, drug, gene_id
"""
KINDS = {True: "A listed target", False: "Another gene"}
PAIRS_NAMED, PAIRS_DRAWN = 4, 20


def section(db: Published) -> Section | None:
    n_drugs = db.row("select count(distinct drug) as n from scores.drug_associations").get("n")
    if not n_drugs:
        return None
    pairs = db.rows(PAIRS)
    supported = [pair for pair in pairs if pair["is_supported"]]
    n_matched = len(grouped(supported, "drug"))
    findings = [
        f"Of {count(n_drugs, 'drug')} tested, {n_matched:,} kill the lines that need some gene."
    ]
    kinds = grouped(supported, "is_target")
    if n_targeted := len(grouped([pair for pair in pairs if pair["is_target"]], "drug")):
        confirmed = kinds.get(True, [])
        findings.append(
            f"A listed target was screened for {count(n_targeted, 'drug')}, and is supported for "
            f"{len(grouped(confirmed, 'drug')):,} of them."
            + f" The strongest are {_named(confirmed)}."
            * bool(confirmed)
        )
    if others := kinds.get(False):
        findings.append(
            f"The strongest pairs with a gene that is not a listed target are {_named(others)}. "
            "Such a gene may share a pathway with the target, or only mark the same lines."
        )
    return Section(
        "drugs",
        "Does a drug act like a knockout?",
        findings + skipped(db, "^drug"),
        [
            _strongest(supported),
            table("drugs", "Drugs and genes", "pair", by_column(pairs), COLUMNS, VIEWS),
        ],
        headline(n_matched, "drug matches a gene", "drugs match a gene"),
    )


def _pair(pair: Row) -> str:
    return f"{pair['drug']} with {pair['symbol']}{' (caution)' if pair['needs_caution'] else ''}"


def _named(pairs: list[Row]) -> str:
    return listed(map(_pair, pairs[:PAIRS_NAMED]))


def _strongest(supported: list[Row]) -> Figure | None:
    rows = [
        {"name": _pair(own[0]), "value": own[0]["correlation"], "kind": KINDS[own[0]["is_target"]]}
        for own in list(grouped(supported, "symbol").values())[:PAIRS_DRAWN]
    ]
    reading = "Each gene stands once, with its best drug. The strongest evidence is at the top."
    drawn = [bars(rows, axis("Correlation of response and gene effect"), fill="kind")]
    legend = {KINDS[True]: BLUE, KINDS[False]: ORANGE}
    return Figure("Genes with a drug", reading, drawn, legend, is_wide=True) if rows else None
