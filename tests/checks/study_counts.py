"""Holds each gene's mutated donors, in real studies, against a plain count from the file.

    python -m tests.checks.study_counts DATA [STUDY...]

The plain count uses the csv module and none of the product's tables of words. A row may be missing
from the release only for a reason that this script finds in the row, and that `meta.dropped` gives
just as often. Some rows leave their gene open: HGNC does not know its name, the call is listed for
two genes, or the row has no class. Each of those may add one gene to its donor, and no more.
"""

import csv
import gzip
import re
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

import yaml

from tests.support import build_tables

CALL_FILES = r"^data_mutations?_extended\.|^[^.].*maf|^maf"
CHANGES_PROTEIN = re.compile(
    r"missense|nonsense|nonstop|frame|splice.site|essential|translation_start|start_codon|itd"
    r"|^non_syn|^stop_|^start_lost|^codon_",
    re.IGNORECASE,
)
SOMATIC = ("", "somatic", "unknown", "na")
ALLELES = ("reference_allele", "tumor_seq_allele1", "tumor_seq_allele2")
PANET = {"MEN1": 36, "DAXX": 22, "ATRX": 10}
TABLES = ("core.mutation_genes", "meta.dropped", "meta.warnings")


def rows_of(path):
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", errors="replace") as lines:
        kept = (line for line in lines if line.strip() and not line.startswith("#"))
        for row in csv.DictReader(kept, delimiter="\t", quoting=csv.QUOTE_NONE):
            yield {key.strip().lower(): (cell or "").strip() for key, cell in row.items() if key}


class Call(NamedTuple):
    sample: str
    chrom: str
    change: tuple
    gene: str
    kind: str
    fault: str | None
    """How the reason in `meta.dropped` must begin."""


def plain_call(row):
    position = row.get("start_position", row.get("position"))
    ref, first, second = (row.get(column) for column in ALLELES)
    fault = None
    if position in ("", "NA") or (second in ("", "NA") and first in (ref, "", None)):
        fault = "the row lacks"
    elif row.get("mutation_status", "").lower() not in SOMATIC:
        fault = "the call's status"
    return Call(
        row.get("tumor_sample_barcode", row.get("sample")),
        row["chromosome"].removeprefix("chr").replace("23", "X").replace("24", "Y"),
        (position, ref, first, second, row.get("substitution")),
        row.get("hugo_symbol", row.get("gene")).removesuffix("_ITD"),
        row.get("variant_classification", row.get("mutation type")),
        fault,
    )


def donors_of(folder, samples):
    sheets = [*folder.glob("data_clinical*"), *folder.glob("samples.tsv")]
    rows = [row for sheet in sheets for row in rows_of(sheet)]
    known = {
        row.get("sample_id", row.get("sample")): row.get("patient_id", row.get("donor"))
        for row in rows
    }
    return {sample: known.get(sample) or sample for sample in samples}


def release_of(data, paths, donors, scratch):
    sheet = scratch / "samples.tsv"
    sheet.write_text(
        "sample\tdonor\tsubtype\n" + "".join(f"{s}\t{d}\tall\n" for s, d in donors.items())
    )
    annotation = scratch / "genes.gtf.gz"
    if not annotation.exists():
        parts = (data / "genomes" / "grch37" / f"{name}.gtf.gz" for name in ("genes", "cds"))
        annotation.write_bytes(b"".join(part.read_bytes() for part in parts))
    genomes = {"build": "GRCh37", "samples": str(sheet), "annotation": str(annotation)}
    manifest = {
        "name": "study",
        "gene_names": str(next((data / "genes").glob("hgnc*"))),
        "genomes": genomes | {"mutations": [str(path) for path in paths]},
    }
    (scratch / "release.yml").write_text(yaml.safe_dump(manifest))
    return build_tables(scratch / "release.yml", *TABLES, home=scratch / "home")


def current_symbols(data):
    """Today's symbol for each name and chromosome that HGNC and the annotation both know."""
    with gzip.open(data / "genomes" / "grch37" / "genes.gtf.gz", "rt") as lines:
        genes = (line for line in lines if "\tgene\t" in line)
        places = {(re.search('gene_name "(.*?)"', line)[1], line.split()[0]) for line in genes}
    rows = [r for r in rows_of(next((data / "genes").glob("hgnc*"))) if r["status"] == "Approved"]
    successors = defaultdict(list)
    for row in rows:
        for name in row["previous symbols"].split(", "):
            successors[name].append(row["approved symbol"])
    symbols = {name: found[0] for name, found in successors.items() if len(found) == 1}
    symbols |= {row["approved symbol"]: row["approved symbol"] for row in rows}
    places |= {(symbols[name], chrom) for name, chrom in places if name in symbols}
    return {(n, chrom.removeprefix("chr")): symbols[n] for n, chrom in places if n in symbols}


def plain_count(calls, donors, symbols):
    """Each gene's donors, each donor's rows with an open gene, and the rows of a second gene."""
    by_change, genes, n_open = defaultdict(set), defaultdict(set), Counter()
    for call in (call for call in calls if not call.fault):
        if CHANGES_PROTEIN.search(call.kind):
            by_change[call.sample, call.chrom, call.change].add(call.gene)
        elif call.kind in ("", "NA"):
            n_open[donors[call.sample]] += 1
    for (sample, chrom, _), (name, *others) in by_change.items():
        if (name, chrom) in symbols and not others:
            genes[symbols[name, chrom]].add(donors[sample])
        else:
            n_open[donors[sample]] += 1
    return genes, n_open, sum(len(names) - 1 for names in by_change.values())


def check(data, folder, symbols, scratch):
    """Prints the study's account, and returns its faults."""
    paths = sorted(path for path in folder.iterdir() if re.search(CALL_FILES, path.name))
    calls = [plain_call(row) for path in paths for row in rows_of(path)]
    donors = donors_of(folder, sorted({call.sample for call in calls if call.sample}))
    tables = release_of(data, paths, donors, scratch)

    ours = defaultdict(set)
    query = """
        select sample_id, symbol from core.mutation_genes
        where effect not in ('silent', 'unknown')
    """
    for sample, symbol in tables.sql(query).fetchall():
        ours[symbol].add(donors[sample])
    plain, n_open, n_second = plain_count(calls, donors, symbols)
    faults, gained = [], Counter()
    for gene in plain.keys() | ours.keys():
        if lost := plain[gene] - ours[gene]:
            faults.append(f"{gene} lacks {sorted(lost)}")
        gained.update(ours[gene] - plain[gene])
    faults += [f"{donor} has {n} genes too many" for donor, n in (gained - n_open).items()]

    dropped = tables.sql("""
        select reason, n_rows, is_routine from meta.dropped where role = 'genomes.mutations'
    """).fetchall()
    losses = Counter(call.fault for call in calls if call.fault)
    for fault, n_rows in (losses | Counter({"the call is listed under two": n_second})).items():
        if n_rows != sum(n for reason, n, _ in dropped if reason.startswith(fault)):
            faults.append(f"meta.dropped does not give {n_rows} rows for: {fault}")
    if folder.name == "panet_arcnet_2017":
        faults += [f"{gene} is not in {n}" for gene, n in PANET.items() if len(ours[gene]) != n]

    n_genes = sum(map(bool, plain.values()))
    print(f"{folder.name}: {n_genes:,} genes, {len(faults)} faults")
    print(f"  {n_open.total():,} rows leave their gene open, and added {gained.total():,}")
    for reason, n_rows, is_routine in dropped:
        print(f"  {n_rows:,} left out{'' if is_routine else ' (not routine)'}: {reason}")
    warnings = "select warning, subject from meta.warnings where role = 'genomes.mutations'"
    for line in [*map(": ".join, tables.sql(warnings).fetchall()), *faults[:10]]:
        print(f"  {line}")
    return faults


def main(data, names):
    studies, symbols = data / "genomes" / "studies", current_symbols(data)
    with tempfile.TemporaryDirectory() as scratch:
        folders = [studies / name for name in names] or sorted(studies.iterdir())
        faults = [check(data, folder, symbols, Path(scratch)) for folder in folders]
    return int(any(faults))


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve(), sys.argv[2:]))
