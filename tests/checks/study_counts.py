"""Holds each gene's mutated donors, in real studies, against a plain count from the file.

    python -m tests.checks.study_counts DATA [STUDY...]

The plain count uses the csv module and none of the product's tables of words. A row may be missing
from the release only for a reason that this script finds in the row and that `meta.dropped` gives
at least as often. A gene may have another name than in the file only if HGNC does not approve the
file's name for that chromosome, and then the calls' place must have named the gene.
"""

import csv
import gzip
import re
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

import yaml

from tests.support import build_tables

CALL_FILES = r"^data_mutations?_extended\.|^[^.].*maf|^maf"
CHANGES_PROTEIN = re.compile(
    r"missense|nonsense|nonstop|frame|splice.site|essential|translation_start|start_codon|itd"
    r"|^non_syn|^stop_|^start_lost|^codon_",
    re.IGNORECASE,
)
SOMATIC = ("", "somatic", "unknown", "na")
PANET = {"MEN1": 36, "DAXX": 22, "ATRX": 10}
TABLES = ("core.mutation_genes", "meta.dropped", "meta.warnings")


def rows_of(path):
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", errors="replace") as lines:
        kept = (line for line in lines if line.strip() and not line.startswith("#"))
        for row in csv.DictReader(kept, delimiter="\t", quoting=csv.QUOTE_NONE):
            yield {key.strip().lower(): (cell or "").strip() for key, cell in row.items() if key}


def plain_calls(paths):
    """Each row's sample, gene, chromosome, whether it changes the protein, and any fault."""
    for row in (row for path in paths for row in rows_of(path)):
        kind = row.get("variant_classification", row.get("mutation type"))
        alleles = {row.get(f"tumor_seq_allele{n}") for n in (1, 2)} - {None, "", "NA"}
        fault = None
        if row.get("start_position", row.get("position")) in ("", "NA"):
            fault = "the row lacks"
        elif alleles and alleles == {row["reference_allele"]}:
            fault = "the allele equals the reference"
        elif row.get("mutation_status", "").lower() not in SOMATIC:
            fault = "the call's status"
        # Without a class, an indel in a coding gene still changes the protein.
        is_bare_indel = kind in ("", "NA") and "-" in alleles
        yield (
            row.get("tumor_sample_barcode", row.get("sample")),
            row.get("hugo_symbol", row.get("gene")).removesuffix("_ITD"),
            row["chromosome"].removeprefix("chr").replace("23", "X").replace("24", "Y"),
            bool(CHANGES_PROTEIN.search(kind)) or is_bare_indel,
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


def approved_genes(data):
    """Each approved symbol's chromosome, or an empty text if the annotation lacks it."""
    with gzip.open(data / "genomes" / "grch37" / "genes.gtf.gz", "rt") as lines:
        genes = (line for line in lines if "\tgene\t" in line)
        chroms = {re.search('gene_name "(.*?)"', line)[1]: line.split()[0] for line in genes}
    return {
        row["approved symbol"]: chroms.get(row["approved symbol"], "").removeprefix("chr")
        for row in rows_of(next((data / "genes").glob("hgnc*")))
        if row["status"] == "Approved"
    }


def check(data, folder, approved, scratch):
    """Prints the study's account, and returns its faults."""
    paths = sorted(path for path in folder.iterdir() if re.search(CALL_FILES, path.name))
    calls = [call for call in plain_calls(paths) if call[0]]
    donors = donors_of(folder, sorted({sample for sample, *_ in calls}))
    tables = release_of(data, paths, donors, scratch)

    ours = defaultdict(set)
    query = """
        select sample_id, symbol from core.mutation_genes
        where effect not in ('silent', 'unknown')
    """
    for sample, symbol in tables.sql(query).fetchall():
        ours[symbol].add(donors[sample])
    plain, renamed = defaultdict(set), Counter()
    for sample, gene, chrom, is_change, fault in calls:
        if is_change and not fault:
            if approved.get(gene) in (chrom, ""):
                plain[gene].add(donors[sample])
            else:
                renamed[donors[sample]] += 1
    faults = []
    gained = Counter()
    for gene in plain.keys() | ours.keys():
        if lost := plain[gene] - ours[gene]:
            faults.append(f"{gene} lacks {sorted(lost)}")
        gained.update(ours[gene] - plain[gene])
    faults += [f"{donor} has {n} genes too many" for donor, n in (gained - renamed).items()]

    dropped = tables.sql("""
        select reason, n_rows, is_routine from meta.dropped where role = 'genomes.mutations'
    """).fetchall()
    for fault, n_rows in Counter(fault for *_, fault in calls if fault).items():
        if n_rows != sum(n for reason, n, _ in dropped if reason.startswith(fault)):
            faults.append(f"meta.dropped does not give {n_rows} rows for: {fault}")
    if folder.name == "panet_arcnet_2017":
        faults += [f"{gene} is not in {n}" for gene, n in PANET.items() if len(ours[gene]) != n]

    n_genes = sum(map(bool, plain.values()))
    print(f"{folder.name}: {n_genes:,} genes, {len(faults)} faults")
    print(
        f"  {renamed.total():,} rows have a name that is not approved, and gave {gained.total():,}"
    )
    for reason, n_rows, is_routine in dropped:
        print(f"  {n_rows:,} left out{'' if is_routine else ' (not routine)'}: {reason}")
    warnings = "select warning, subject from meta.warnings where role = 'genomes.mutations'"
    for line in [*map(": ".join, tables.sql(warnings).fetchall()), *faults[:10]]:
        print(f"  {line}")
    return faults


def main(data, names):
    studies, approved = data / "genomes" / "studies", approved_genes(data)
    with tempfile.TemporaryDirectory() as scratch:
        folders = [studies / name for name in names] or sorted(studies.iterdir())
        faults = [check(data, folder, approved, Path(scratch)) for folder in folders]
    return int(any(faults))


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve(), sys.argv[2:]))
