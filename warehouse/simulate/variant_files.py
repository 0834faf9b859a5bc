"""One tumour's calls as rows of a MAF, or as a VCF like Mutect2's after VEP."""

from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from oncomart.warehouse.simulate.genome import BUILD, CHROMOSOMES, SECTORS
from oncomart.warehouse.simulate.output import table_of
from oncomart.warehouse.simulate.tumours import NO_BASE

# MAF's class, VEP's consequence and its impact.
EFFECTS = (
    ("Silent", "synonymous_variant", "LOW"),
    ("Frame_Shift_Ins", "frameshift_variant", "HIGH"),
    ("Frame_Shift_Del", "frameshift_variant", "HIGH"),
    ("Missense_Mutation", "missense_variant", "MODERATE"),
    ("Intron", "intron_variant", "MODIFIER"),
    ("IGR", "intergenic_variant", "MODIFIER"),
)
COMMON_FREQUENCY = "0.12"
FAILED_FILTER = "weak_evidence"


def _named(names: Any, codes: Any) -> pa.Array:
    return pa.array(names).take(np.asarray(codes, dtype=np.int64))


def _joined(separator: str, *parts: Any) -> pa.Array:
    texts = [part if isinstance(part, str) else pa.array(part).cast(pa.string()) for part in parts]
    return pc.binary_join_element_wise(*texts, separator)


def _shared_columns(calls: pd.DataFrame, symbols: pa.Array) -> dict[str, pa.Array]:
    is_exonic = calls.sector == SECTORS.index("exonic")
    conditions = [
        calls.is_silent,
        is_exonic & (calls.ref == NO_BASE),
        is_exonic & (calls.alt == NO_BASE),
        is_exonic,
        calls.gene >= 0,
    ]
    effect = np.select(conditions, range(len(conditions)), len(conditions))
    classes, consequences, impacts = zip(*EFFECTS, strict=True)
    return {
        "chrom": _named(list(CHROMOSOMES), calls.chrom),
        "symbol": symbols.take(pa.array(calls.gene, mask=(calls.gene < 0).to_numpy())),
        "alt": _named(list("ACGT-"), calls.alt),
        "class": _named(classes, effect),
        "consequence": _named(consequences, effect),
        "impact": _named(impacts, effect),
        "frequency": _named(["", COMMON_FREQUENCY], calls.is_common),
        "filter": _named(["PASS", FAILED_FILTER], calls.is_failed),
    }


def maf_rows(sample_id: str, calls: pd.DataFrame, symbols: pa.Array) -> pa.Table:
    """The calls under MAF's headers."""
    shared = _shared_columns(calls, symbols)
    is_insertion, is_deletion = calls.ref == NO_BASE, calls.alt == NO_BASE
    ref = _named(list("ACGT-"), calls.ref)
    return table_of(
        {
            "Hugo_Symbol": shared["symbol"].fill_null("Unknown"),
            "NCBI_Build": BUILD,
            "Chromosome": shared["chrom"],
            "Start_Position": calls.position,
            "End_Position": calls.position + is_insertion,
            "Variant_Classification": shared["class"],
            "Variant_Type": _named(["SNP", "INS", "DEL"], is_insertion + 2 * is_deletion),
            "Reference_Allele": ref,
            "Tumor_Seq_Allele1": ref,
            "Tumor_Seq_Allele2": shared["alt"],
            "Tumor_Sample_Barcode": sample_id,
            "t_ref_count": calls.ref_reads,
            "t_alt_count": calls.alt_reads,
            "Consequence": shared["consequence"],
            "IMPACT": shared["impact"],
            "gnomAD_AF": shared["frequency"],
            "FILTER": shared["filter"],
        }
    )


def vcf_rows(sample_id: str, calls: pd.DataFrame, symbols: pa.Array) -> pa.Table:
    """The calls under VCF's headers. Both alleles of an indel begin with the base before it."""
    shared = _shared_columns(calls, symbols)
    is_deletion = calls.alt == NO_BASE
    bases = [*"ACGT", ""]
    anchor = _named(bases, np.where(is_deletion | (calls.ref == NO_BASE), calls.anchor, NO_BASE))
    annotations = (shared[name] for name in ("alt", "consequence", "impact"))
    csq = _joined("|", *annotations, shared["symbol"].fill_null(""), shared["frequency"])
    return table_of(
        {
            "#CHROM": shared["chrom"],
            "POS": calls.position - is_deletion,
            "ID": ".",
            "REF": _joined("", anchor, _named(bases, calls.ref)),
            "ALT": _joined("", anchor, _named(bases, calls.alt)),
            "QUAL": ".",
            "FILTER": shared["filter"],
            "INFO": _joined("=", "CSQ", csq),
            "FORMAT": "GT:AD",
            f"{sample_id}-normal": "0/0:30,0",
            sample_id: _joined("", "0/1:", calls.ref_reads, ",", calls.alt_reads),
        }
    )


def vcf_preamble(sample_id: str) -> str:
    """The lines above a VCF's column names."""
    lines = [
        "fileformat=VCFv4.2",
        "source=simulated by oncomart",
        f'FILTER=<ID={FAILED_FILTER},Description="Too little evidence">',
        'FORMAT=<ID=GT,Number=1,Type=String,Description="Genotype">',
        'FORMAT=<ID=AD,Number=R,Type=Integer,Description="Reads of each allele">',
        'INFO=<ID=CSQ,Number=.,Type=String,Description="Consequence annotations from Ensembl '
        'VEP. Format: Allele|Consequence|IMPACT|SYMBOL|gnomAD_AF">',
        *(f"contig=<ID={name},length={length}>" for name, (length, _) in CHROMOSOMES.items()),
        f"normal_sample={sample_id}-normal",
        f"tumor_sample={sample_id}",
    ]
    return "".join(f"##{line}\n" for line in lines)
