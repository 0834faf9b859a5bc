"""The gene card's lines on amplifications, deletions, fusions and peaks."""

from collections.abc import Iterator

from oncomart.warehouse.report.queries import Row

KINDS = ("amplified", "deleted", "fused")
SHOWN = 3
# Each kind of fact: its query, and the order of one gene's rows.
ALTERATION_FACTS = {
    "altered": (
        """
        select *,
            coalesce(n_amplified, 0) + coalesce(n_deleted, 0) + coalesce(n_fused, 0) as n_other
        from scores.altered_genes
        qualify subtype = 'all' or n_other > 1 and 1 = row_number() over (
            partition by gene_id
            order by subtype = 'all', n_other / greatest(n_profiled, 1) desc, subtype
        )
        """,
        "subtype != 'all'",
    ),
    "peaks": (
        """
        select gene_id, subtype, kind, peaks.fdr, n_genes, is_in_long_gene
        from scores.peak_genes
        join scores.copy_number_peaks as peaks using (subtype, kind, chrom, summit)
        """,
        "fdr, subtype, kind, n_genes",
    ),
}


def alteration_lines(facts: dict[str, list[Row]]) -> Iterator[tuple[str, str]]:
    for row in facts["altered"]:
        if row["n_other"]:
            kinds = [_counted(row, kind) for kind in KINDS if row[f"n_{kind}"]]
            where = "Whole cohort" if row["subtype"] == "all" else row["subtype"]
            total = f"With mutations, it is {_counted(row, 'altered')}."
            yield "Altered", f"{where}: {'; '.join(kinds)}. {total}"
    for row in facts["peaks"][:SHOWN]:
        where = "the whole cohort" if row["subtype"] == "all" else row["subtype"]
        company = "the only gene" if row["n_genes"] == 1 else f"one of {row['n_genes']:,} genes"
        words = f"It is {company} in a peak of {row['kind']} in {where} (FDR {row['fdr']:.1g})."
        yield "Peak", words + " The peak may be a fragile site." * row["is_in_long_gene"]


def _counted(row: Row, kind: str) -> str:
    n_donors, share = row[f"n_{kind}"], row[f"{kind}_share"]
    words = f"{kind} in {n_donors:,} donor{'s' * (n_donors != 1)}"
    return words if share is None else f"{words} ({share:.1%} of those tested)"
