"""Times each command that reads a release, and each method of the Python API.

Run as `python -m tests.benchmarks.bench_commands HOME`. What the release has no data for is left
out. A method is timed at its second call, when its libraries have been imported.
"""

import sys
import tempfile
import time
from pathlib import Path

import oncomart
from tests.benchmarks.timing import measured

ONE_TUMOUR = """
    select 'new' as Tumor_Sample_Barcode, chrom as Chromosome, position as Start_Position,
        ref as Reference_Allele, alt as Tumor_Seq_Allele2
    from core.mutations where sample_id = (select min(sample_id) from scores.subtype_calls)
"""


def jobs(release, folder):
    """The arguments of each command, and each call of a method."""
    genes = release.sql("select symbol from scores.targets where symbol is not null order by 1")
    genes = genes["symbol"].tolist()[:: len(genes) // 200 + 1]
    (folder / "genes.txt").write_text("\n".join(genes))
    gene, query = genes[len(genes) // 2], "from scores.targets"
    yield ["releases"], "tables", release.tables
    yield ["sql", query], "sql", lambda: release.sql(query)
    yield ["gene", gene], "gene", lambda: release.gene(gene)
    yield ["genes", folder / "genes.txt"], "genes", lambda: release.genes(genes)
    yield ["verify"], "table", lambda: release.table("scores.targets")
    yield ["report", "--output", folder / "report.html"], None, None

    ((lineage,),) = release.sql("select mode(lineage) from scores.lineage_dependencies").to_numpy()
    if isinstance(lineage, str):
        yield ["compare", "--lineage", lineage], "compare", lambda: release.compare(lineage=lineage)
        yield None, "matrix", release.matrix

    commonest = "select mode(subtype), count(distinct subtype) from core.samples"
    ((subtype, n_subtypes),) = release.sql(commonest).to_numpy(object)
    if isinstance(subtype, str):
        yield None, "drivers", release.drivers
        yield None, "altered_genes", release.altered_genes
    if n_subtypes > 1:
        command = ["compare-tumours", "--subtype", subtype]
        yield command, "compare_tumours", lambda: release.compare_tumours(subtype=subtype)
        release.sql(ONE_TUMOUR).to_csv(calls := folder / "new.maf", sep="\t", index=False)
        yield ["classify", calls], "classify", lambda: release.classify(calls)


def main(home, folder):
    command = Path(sys.executable).with_name("oncomart")
    for arguments, method, call in jobs(oncomart.open(home), folder):
        if arguments:
            _, cpu, peak = measured([command, *arguments, "--home", home], is_quiet=True)
            print(f"oncomart {arguments[0]:<17}{cpu:7.2f} CPU s {peak:6.0f} MB", flush=True)
        if method:
            call()
            began = time.process_time()
            call()
            print(f"release.{method:<18}{time.process_time() - began:7.2f} CPU s", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(sys.argv[1], Path(scratch))
