"""Fields that a file has under a name that no dialect knows, so that the summary can name them."""

import re
from collections.abc import Collection, Iterable

from oncomart.warehouse.readers.genomes.doubts import Doubts, word_key

# For each option: what its field holds, and a pattern for the keys of names that suggest that.
# A name that fits is only pointed out. It is never read.
_LIKELY = {
    "consequence": (
        "the consequence",
        r"conseq|csq|^eff$|effect$|^(mutation|variant|mut|var)(class|classification|function)$",
    ),
    "gene": ("the gene", r"^(hugo|hgnc|gene)(gene)?(symbol|name)?s?$"),
    "protein_change": ("the protein change", r"hgvsp|^aa$|(aa|aminoacid|prot|protein)(change|mut)"),
    "allele_fraction": (
        "the allele fraction",
        r"^(?!i?(n|normal|rna)).*(vaf|(allele|allelic|variant|var|alt)frac)|^tumou?r.*freq",
    ),
    "alt_reads": (
        "the allele's reads",
        r"^(?!i?(n|normal|rna)).*(alt|var|mut).*(count|reads|depth)",
    ),
    "filter": ("the caller's filter", r"^(vcf|caller|variant)?filter(s|status)?$|^judge?ment$"),
    "status": ("the somatic status", r"somatic(status|flag)?$|^(variant|call)?status$|^origin$"),
    "population_af": (
        "the frequency in the population",
        r"(gnomad|exac|1000g|1kg|topmed|^pop|population).*(af|freq|frequency)$",
    ),
}


def name_unread(doubts: Doubts, lacking: Collection[str], names: Iterable[str]) -> None:
    """Warn of each of the unread `names` that seems to hold what one of these options would."""
    for name in names:
        for option in lacking:
            what, pattern = _LIKELY[option]
            if re.search(pattern, word_key(name)):
                advice = f"To use one, name it with the file's option `{option}`"
                doubts.name(f"fields that may hold {what} were not read. {advice}", name)
