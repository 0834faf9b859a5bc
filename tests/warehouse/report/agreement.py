"""Compares a report's findings with SQL of their own, and with the tables below them."""

import re
from dataclasses import dataclass

SIZES = """
    select subtype, count(distinct donor_id) as size from core.samples
    where subtype is not null group by subtype
    having size >= 10 and size < (select count(distinct donor_id) from core.samples)
    union all select 'all', 0
"""
PERCENT = "printf(if({0} < 0.1, '%.1f%%', '%.0f%%'), 100 * {0})"


@dataclass(frozen=True)
class Claim:
    section: str
    opening: str
    """A pattern that picks the finding."""
    query: str
    """Its texts must stand in the finding, in order. Its first column is the table's `key`."""
    table: str = ""
    view: str = ""
    key: str = "symbol"


def by_subtype(table, name, number, order):
    """The first of each subtype, or the first few of the only one."""
    return f"""
        select {name}, {number} from ({table}) join ({SIZES}) using (subtype)
        qualify row_number() over (partition by subtype order by {order}) = 1
            or count(distinct subtype) over () = 1
        order by size desc, subtype, {order} limit 5
    """


def donors(n_donors, share):
    return f"coalesce({PERCENT.format(share)}, format('{{:,}} donor', {n_donors}))"


def pairs(direction):
    return f"""
        select symbol, other_symbol, format('{{:,}} donor', n_both), printf('%.1f', expected_both)
        from scores.co_occurrence join ({SIZES}) using (subtype) where direction = '{direction}'
        qualify subtype != 'all' or 1 = count(*) over (
            partition by least(gene_id, other_gene_id), greatest(gene_id, other_gene_id)
        )
        order by subtype = 'all', p_value, size desc, subtype, symbol, other_symbol limit 4
    """


def knockouts(side):
    return f"""
        select symbol from scores.screen_contrasts where is_hit and z {side} 0
            and (select count(*) from scores.contrasts) = 1
        order by abs(z) desc, gene_id limit 8
    """


def peaks(kind):
    table = f"from scores.copy_number_peaks where kind = '{kind}'"
    return by_subtype(
        table, "coalesce(band, chrom)", PERCENT.format("(n_altered / n_donors)"), "rank"
    )


BEST_SECTOR = """
    from scores.sector_summary where protocol = 'shingle' and classifier = 'linear_svm'
    order by mean_f1 desc, sector limit 1
"""
CLAIMS = [
    Claim("contrasts", "sensitises? the cells", knockouts("<"), "knockouts", "Sensitise"),
    Claim("contrasts", "protects? the cells", knockouts(">"), "knockouts", "Protect"),
    Claim(
        "contrasts",
        "sensitises? the cells",
        """select gene_set, printf('%d of its %d', n_hits, n_genes) from scores.gene_set_enrichment
        where is_enriched and direction = 'sensitises'
            and (select count(*) from scores.contrasts) = 1
        order by p_value, gene_set limit 2""",
    ),
    Claim(
        "screens",
        "^The hits are",
        """select format('{:,} gene', count(distinct gene_id)) from scores.screen_hits
        where is_hit having count(*) > 0""",
    ),
    Claim(
        "targets",
        "^Of .* screened",
        """select format('{:,} {}', count(*), dependency_class) from scores.targets
        where dependency_class is not null group by dependency_class
        qualify count(*) over (partition by count(*)) = 1 order by count(*) desc""",
    ),
    Claim(
        "targets",
        "^Selective",
        """select symbol from scores.targets where dependency_class = 'selective'
        order by confidence desc, cancer_probability desc limit 6""",
        "targets",
        "Selective",
    ),
    Claim(
        "drugs",
        "^A listed target",
        """select drug, symbol from scores.drug_associations where is_supported and is_target
        order by fdr, p_value, drug limit 4""",
        "drugs",
        "Confirmed targets",
        "drug",
    ),
    Claim(
        "confidence",
        "^Confidence ranks",
        """select format('{:,} genes', count(confidence)) from scores.gene_confidence
        having count(confidence) > 0""",
    ),
    Claim(
        "mutations",
        "^The cohort of",
        """select format('{:,} driver', count(distinct gene_id)) from scores.mutated_genes
        where is_driver having count(*) > 0""",
    ),
    Claim(
        "mutations",
        "^The most often mutated",
        by_subtype(
            "from scores.mutated_genes where is_driver",
            "symbol",
            donors("n_mutated", "mutated_share"),
            "rank",
        ),
    ),
    Claim(
        "mutations",
        "other kinds of alteration",
        by_subtype(
            """from scores.altered_genes semi join scores.altered_drivers using (subtype, gene_id)
            where exists (from core.gene_alterations where kind != 'mutated')""",
            "symbol",
            donors("n_altered", "altered_share"),
            "rank",
        ),
    ),
    Claim(
        "mutations",
        "^No gene is mutated",
        f"""select subtype from scores.mutated_genes join ({SIZES}) using (subtype)
        where subtype != 'all' and exists (from scores.mutated_genes where is_driver)
        group by subtype, size having min(fdr) >= 0.05 order by size desc, subtype limit 3""",
    ),
    Claim("copy-number", "focal gain", peaks("gain")),
    Claim("copy-number", "focal loss", peaks("loss")),
    Claim(
        "copy-number",
        "changed arms",
        by_subtype(
            "from scores.arm_changes where n_donors >= 10",
            "arm",
            "printf('%.0f%%', 100 * greatest(gained_share, lost_share))",
            "greatest(gained_share, lost_share) desc, chrom::integer, arm",
        ),
    ),
    Claim(
        "fusions",
        "^The most frequent",
        f"""select fusion, {donors("n_fused", "fused_share")}
        from scores.recurrent_fusions join ({SIZES}) using (subtype)
        order by subtype = 'all', n_fused desc, fusion, size desc, subtype limit 1""",
        "fusions",
        key="fusion",
    ),
    Claim("co-occurrence", "^Mutually", pairs("exclusive"), "pairs", "Mutually exclusive"),
    Claim("co-occurrence", "^Co-occurring", pairs("co-occurring"), "pairs", "Co-occurring"),
    Claim(
        "signatures",
        "were fitted",
        """select format('{:,} of {:,}', count(*) filter (reason is null), count(*))
        from scores.tumour_signatures having count(*) > 0""",
    ),
    Claim(
        "signatures",
        "^Fewer than half",
        f"""select distinct subtype, format('({{:,}} of {{:,}})', n_donors, size)
        from scores.subtype_signatures join ({SIZES}) using (subtype)
        where n_donors >= 10 and n_donors < size / 2 order by n_donors / size limit 1""",
    ),
    Claim(
        "survival",
        "^In ",
        f"""select symbol, format('other {{:,}}', n_donors - n_altered),
            coalesce(printf('ratio %.2f', hazard_ratio), '')
        from scores.survival join ({SIZES}) using (subtype) where fdr < 0.05
        order by subtype = 'all', p_value limit 1""",
        "survival",
    ),
    Claim(
        "survival",
        "^Of .* tests",
        f"""select format('Of {{:,}} tests', count(fdr))
        from scores.survival join ({SIZES}) using (subtype) having count(fdr) > 1""",
    ),
    Claim(
        "cancer-genes",
        "likeliest unlabelled",
        "select symbol from scores.cancer_genes where is_candidate order by candidate_rank limit 6",
        "targets",
        "Cancer-gene candidates",
    ),
    Claim(
        "tumours",
        "held-out donors",
        """select printf('right %.0f%%', 100 * accuracy), printf('%.2f', macro_f1)
        from scores.subtype_model_summary where model = 'full'""",
    ),
    Claim(
        "subtypes",
        "^Sector",
        f"select sector, printf('%.2f', mean_f1), printf('%.2f', permuted_mean_f1) {BEST_SECTOR}",
    ),
    Claim(
        "subtypes",
        "does not reliably",
        f"""select subtype || ' (0.00)' from scores.sector_subtype_summary
        semi join ({BEST_SECTOR}) using (sector, protocol, classifier)
        where median_f1 = 0 order by subtype limit 3""",
    ),
    Claim(
        "screens",
        "^The leading hits",
        """select symbol from (
            select *, count(*) over (partition by gene_id) as n_lines
            from scores.screen_hits where is_hit
        ) anti join (from core.control_genes where control = 'common_essential') using (gene_id)
        order by is_selective is not true, n_lines, fdr, effect, gene_id limit 6""",
        "hits",
        "Not essential controls",
    ),
    Claim(
        "targets",
        "^Drivers in the cohort",
        """select symbol from scores.targets where is_driver and not is_known_cancer_gene
        qualify count(*) over (partition by mutated_share) = 1 and rank() over (
            order by mutated_share desc
        ) <= 6 order by mutated_share desc""",
    ),
    Claim(
        "confidence",
        "^Made without the second",
        """select printf('Spearman %.2f', spearman), format('{:,} genes', n_genes)
        from scores.confidence_validation
        where dataset = 'second_crispr' and predictor = 'confidence' and spearman is not null""",
    ),
    Claim(
        "co-occurrence",
        "^Of ",
        f"""select format('Of {{:,}} tests', count(fdr)), format('{{}} pass', count(direction))
        from scores.co_occurrence join ({SIZES}) using (subtype) having count(direction) > 1""",
    ),
    Claim(
        "signatures",
        "makes the most|^The leading",
        f"""with firsts as (
            from scores.subtype_signatures join ({SIZES}) using (subtype) where n_donors >= 10
            qualify row_number() over (partition by subtype order by mean_share desc) = 1
        )
        select signature, printf('%.0f%%', 100 * mean_share) from firsts
        order by count(*) filter (subtype != 'all') over (partition by signature) desc,
            size desc, subtype limit 1""",
    ),
    Claim(
        "cancer-genes",
        "^On labels",
        """select printf('AUROC is %.2f', value) from scores.cancer_gene_metrics
        where model = 'full' and evaluation = 'out_of_fold' and metric = 'auroc'""",
    ),
    Claim(
        "tumours",
        "^Of the cohort",
        """select format('{:,} tumours, {:,} are', count(*), count(predicted)),
            format('For {:,} of', count(*) filter (predicted != given_subtype))
        from scores.subtype_calls where exists (from scores.subtype_model_summary)
        having count(*) > 0""",
    ),
    Claim(
        "inputs",
        "^The release read",
        """select format('{:,} rows of {} file', sum(n_rows)::bigint, count(distinct file))
        from meta.sources""",
    ),
]
FIRST_ROWS = """(holder, [view, key]) => {
    const press = (name) => [...holder.querySelectorAll(".views button")]
        .find((button) => button.firstChild.data === `${name} `)?.click();
    press(view);
    const keys = [...holder.querySelectorAll("details code")].filter(
        (code) => code.closest("dd").previousSibling.querySelector("input").checked);
    const place = keys.findIndex((code) => code.textContent === key);
    const cells = [...holder.querySelectorAll("tbody tr")].map(
        (row) => row.cells[place].textContent);
    press("All");
    return cells;
}"""


def compared_findings(page, db):
    """Asserts every claim for which the release has rows. Returns the sections that had one."""
    compared = set()
    for claim in CLAIMS:
        if not (rows := db.sql(claim.query).fetchall()):
            continue
        findings = page.locator(f"section#{claim.section} .findings li").all_text_contents()
        finding = next((text for text in findings if re.search(claim.opening, text)), "")
        in_order = ".*?".join(rf"(?<!\w){re.escape(text)}" for row in rows for text in row if text)
        assert re.search(in_order, finding), (claim.opening, rows, finding)
        if claim.table:
            holder = page.locator(f"#{claim.table}-table")
            shown = holder.evaluate(FIRST_ROWS, [claim.view, claim.key])
            assert shown[: len(rows)] == [row[0] for row in rows], (claim.opening, rows, shown)
        compared.add(claim.section)
    return compared
