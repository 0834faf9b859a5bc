"""Which column of a table of calls holds what."""

import re
from dataclasses import replace

from oncomart.warehouse.readers.base import InputFile
from oncomart.warehouse.readers.genomes.consequences import IMPACTS, Fields, named_fields
from oncomart.warehouse.readers.genomes.doubts import BLANK_KEYS, Doubts, word_key
from oncomart.warehouse.readers.genomes.fractions import READ_COLUMNS
from oncomart.warehouse.readers.genomes.terms import phrase_of
from oncomart.warehouse.readers.genomes.unread import name_unread
from oncomart.warehouse.readers.tables import Column, find_columns, header_key, peek, with_options

ICGC_START = "chromosome_start"
_STARTS = ("Start_Position", ICGC_START, "pos_start", "position", "pos", "Start")
# The manifest's option of a column's name gives it another header.
COLUMNS = (
    Column("chrom", ("Chromosome", "chrom", "chr"), "id"),
    Column("position", _STARTS, "integer"),
    Column("ref", ("Reference_Allele", "reference_genome_allele", "ref", "ref_allele")),
    Column("alt", ("Tumor_Seq_Allele2", "mutated_to_allele", "alt", "alt_allele", "mut")),
    Column("other_allele", ("Tumor_Seq_Allele1",), required=False),
    Column("variant_type", ("Variant_Type", "mut_type", "Variant_Classification"), required=False),
    Column("stated_build", ("NCBI_Build", "assembly_version", "Genome"), required=False),
    Column("filter", ("FILTER",), "id", required=False),
    Column("status", ("Mutation_Status", "Somatic_Status"), required=False),
    Column("validation", ("Validation_Status",), required=False),
    *READ_COLUMNS,
)
# Both alleles in one column, as in C>T.
CHANGE = Column("change", ("Substitution", "Base_Change"))
SAMPLE = Column("sample", ("Tumor_Sample_Barcode", "icgc_sample_id", "sample", "sample_id"))
# A sample sheet for an ICGC table may use any of these instead.
OTHER_SAMPLE_HEADERS = ("submitted_sample_id", "icgc_specimen_id", "icgc_donor_id")
_LIKE_SAMPLE = re.compile(
    r"sample|patient|donor|subject|specimen|barcode|^(case|tumou?r|cellline|model)(id|name)?$"
)
# In a VCF's record, FILTER stands this many fields after CHROM.
_CHROM_TO_FILTER = 6


class CallColumns:
    """The columns to read. One that holds an annotation is called `+` and its header."""

    def __init__(self, file: InputFile) -> None:
        self.options = file.options
        known = with_options((*COLUMNS, SAMPLE), {**self.options, "sample": None})
        self.start = peek(file.path, [header for column in known for header in column.headers])
        self._keys = {header_key(header) for header in self.start.header}
        self.given_name: str | None = self.options.get("sample")
        self.other_names = [name for name in OTHER_SAMPLE_HEADERS if self._has(name)]
        self.filter_piece: int | None = None
        """Where FILTER stands in a cell that holds a whole VCF record."""
        sample = self._sample_column()
        self.fields = self._annotation(file)
        others = dict.fromkeys([*self.other_names, *self.fields.names])
        self.frequencies = self._frequency_columns()
        self.columns = [
            *self._own_columns(),
            sample,
            *(
                Column(f"+{name}", (name,))
                for name in others
                if name not in self.fields.frequencies
            ),
            *self.frequencies,
        ]
        self.headers = find_columns(file.path, self.columns)
        if header_key(self.headers["position"]) == "start" and "position" not in self.options:
            self.columns.append(Column("end", ("End",), "integer", required=False))

    def first_cells(self, header: str) -> list[str]:
        at = self.start.header.index(header)
        return [row[at] for row in self.start.rows]

    def name_unread(self, doubts: Doubts) -> None:
        """Warn of the columns that may hold a fact for which no column is read."""
        filled = [header for header in self.start.header if self._is_filled(header)]
        read = {name for name, header in self.headers.items() if header in filled}

        def reads(*fields: str) -> bool:
            return any(f"+{field}" in read for field in fields)

        fields = self.fields
        has_counts = "alt_reads" in read and not read.isdisjoint(("ref_reads", "depth"))
        is_read = {
            "consequence": fields.has_consequence,
            "gene": reads(*fields.gene, *fields.gene_id),
            "protein_change": reads(*fields.proteins),
            "population_af": bool(fields.frequencies),
            "allele_fraction": has_counts or "allele_fraction" in read,
            "alt_reads": not read.isdisjoint(("alt_reads", "allele_fraction")),
            "filter": "filter" in self.headers,
            "status": "status" in self.headers,
        }
        unread = [header for header in filled if header not in self.headers.values()]
        name_unread(doubts, [option for option, has in is_read.items() if not has], unread)

    def _has(self, *headers: str) -> bool:
        return any(header_key(header) in self._keys for header in headers)

    def _is_filled(self, header: str) -> bool:
        return any(word_key(cell) not in BLANK_KEYS for cell in set(self.first_cells(header)))

    def _sample_column(self) -> Column:
        """The option `sample` is the header of the samples' column, or the one sample's name."""
        if self.given_name is not None and self._has(self.given_name):
            header, self.given_name, self.other_names = self.given_name, None, []
            return Column("sample", (header,))
        # Without a column of samples the file is one tumour's, unless a header hints at several.
        is_hinted = any(map(_LIKE_SAMPLE.search, self._keys))
        return replace(SAMPLE, required=is_hinted and self.given_name is None)

    def _own_columns(self) -> list[Column]:
        columns = {column.name: column for column in COLUMNS}
        has_ref = "ref" in self.options or self._has(*columns["ref"].headers)
        if "change" in self.options or (not has_ref and self._has(*CHANGE.headers)):
            columns |= {name: replace(columns[name], required=False) for name in ("ref", "alt")}
            columns["change"] = CHANGE
        if self._has("pos_start") and self._has("mut_type"):
            # SigProfiler's table has the status under a header that others use for SNP or DEL.
            columns["status"] = Column("status", ("Type",), required=False)
        if "filter" not in self.options and not self._has("FILTER"):
            columns["filter"] = self._annovars_filter() or columns["filter"]
        return with_options(list(columns.values()), self.options)

    def _annovars_filter(self) -> Column | None:
        """ANNOVAR copies a VCF's record, without its headers, into the columns `Otherinfo`."""
        header = self.start.header
        for row in self.start.rows[:1]:
            pieces = [
                (at, place, piece)
                for at, name in enumerate(header)
                if header_key(name).startswith("otherinfo")
                for place, piece in enumerate(row[at].split("\t"))
            ]
            for first in range(len(pieces) - _CHROM_TO_FILTER):
                chrom, position, _, ref = (piece for _, _, piece in pieces[first : first + 4])
                is_chrom = chrom.removeprefix("chr") == row[0].removeprefix("chr")
                if is_chrom and position.isdecimal() and ref.isalpha():
                    at, place, _ = pieces[first + _CHROM_TO_FILTER]
                    self.filter_piece = place or None
                    return Column("filter", (header[at],), "id")
        return None

    def _annotation(self, file: InputFile) -> Fields:
        # `AF` is a panel's where it comes with that panel's other columns, from VEP or ANNOVAR.
        header = list(dict.fromkeys(self.start.header))
        fields = Fields(header, self._has("AFR_AF", "AF_raw"), named_fields(file))
        if not fields.has_consequence:
            fields.classes = [name for name in header if self._holds_consequences(name)][:1]
        return fields

    def _holds_consequences(self, header: str) -> bool:
        """Whether most of a column's first cells are known consequences, and some are coding."""
        cells = [cell for cell in self.first_cells(header) if word_key(cell) not in BLANK_KEYS]
        impacts = [phrase.terms[0].impact for phrase in map(phrase_of, cells) if phrase.terms]
        return 2 * len(impacts) > len(cells) and not {*impacts}.isdisjoint(IMPACTS[:2])

    def _frequency_columns(self) -> list[Column]:
        """ANNOVAR gives gnomAD's exomes and its genomes the same headers, and both are read."""
        columns = []
        for name in self.fields.frequencies:
            places = [at for at, header in enumerate(self.start.header) if header == name]
            columns += [Column(f"frequency {at}", (name,), at=at) for at in places]
            if not places:
                columns.append(Column("frequency", (name,)))
        return columns
