"""Runs one reader of the genomes section on one file, without dbt."""

from collections import Counter, defaultdict

from oncomart.warehouse.readers.base import InputFile
from oncomart.warehouse.roles import ROLES

MAF_HEADER = "Tumor_Sample_Barcode Chromosome Start_Position Reference_Allele Tumor_Seq_Allele2"
VCF_COLUMNS = "#CHROM POS ID REF ALT QUAL FILTER INFO"
VCF_FIELDS = """\
##fileformat=VCFv4.2
##FORMAT=<ID=GT,Number=1,Type=String,Description="Genotype">
##FORMAT=<ID=AD,Number=R,Type=Integer,Description="Reads">
##INFO=<ID=AF,Number=A,Type=Float,Description="Fraction">
##INFO=<ID=gnomAD_AF,Number=A,Type=Float,Description="Frequency">
##INFO=<ID=CSQ,Number=.,Type=String,Description="VEP. Format: Allele|Consequence|IMPACT|AF">
"""


class Result:
    """A sink that keeps what it is given."""

    def __init__(self):
        self.tables, self.n_rows, self.dropped = defaultdict(list), 0, Counter()

    def write(self, table, rows):
        self.tables[table] += rows.to_pylist()

    def count(self, n_rows):
        self.n_rows += n_rows

    def drop(self, reason, n_rows, example):
        self.dropped[reason] += n_rows

    def rows(self, table, columns):
        return [tuple(row[name] for name in columns.split()) for row in self.tables[table]]

    def warnings(self):
        return self.rows("raw.flow_warnings", "subject warning")

    def calls(self, columns="sample_label chrom position ref alt"):
        return self.rows("raw.calls", columns)


def read(role, path, build="GRCh37", **options):
    reader = ROLES[f"genomes.{role}"]
    file = InputFile(reader.key, path, path.name, options={"build": build, **options})
    result = Result()
    reader.check(file)
    reader.read(file, result)
    return result


def tabbed(*rows):
    """Rows whose cells are written with spaces between them."""
    return "".join("\t".join(row.split(" ")) + "\n" for row in rows)


def maf(*rows, more=""):
    return tabbed(f"{MAF_HEADER} {more}".strip(), *rows)


def vcf(*rows, samples="", header=""):
    columns = f"{VCF_COLUMNS} FORMAT {samples}" if samples else VCF_COLUMNS
    return VCF_FIELDS + (header and header + "\n") + tabbed(columns, *rows)


def gtf_row(chrom, feature, start, end, gene="g1", biotype="protein_coding"):
    attributes = f'gene_id "{gene}"; gene_name "{gene.upper()}"; gene_biotype "{biotype}";'
    return f"{chrom}\ttest\t{feature}\t{start}\t{end}\t.\t+\t.\t{attributes}\n"
