"""The simulated annotation as Ensembl's GTF, a BED of regulatory features and UCSC's cytobands."""

from itertools import pairwise

import numpy as np
import pandas as pd

from oncomart.warehouse.simulate.genome import (
    BUILD,
    CHROMOSOMES,
    EXONS_PER_GENE,
    NAMES,
    Annotation,
    Intervals,
    locate,
)
from oncomart.warehouse.simulate.output import Output
from oncomart.warehouse.simulate.scenario import numbered

BANDS_PER_ARM = 6


def _bed_columns(intervals: Intervals) -> pd.DataFrame:
    chrom, start = locate(intervals.start)
    end = start + intervals.end - intervals.start
    return pd.DataFrame({"chrom": NAMES[chrom], "start": start, "end": end})


def write_gtf(output: Output, annotation: Annotation, genes: pd.DataFrame) -> str:
    """A gene, its one transcript and its exons, for coding and non-coding genes."""
    count = len(genes)
    noncoding = (numbered("ENSG997{:08d}", count), numbered("SIMLINC{:05d}", count))
    kinds = (
        ("protein_coding", genes.ensembl_id, genes.symbol, annotation.genes, annotation.exons),
        ("lincRNA", *noncoding, annotation.noncoding, annotation.noncoding),
    )
    rows = []
    for biotype, ids, symbols, spans, exons in kinds:
        gene = [
            f'gene_id "{identifier}"; gene_name "{symbol}"; gene_biotype "{biotype}";'
            for identifier, symbol in zip(ids, symbols, strict=True)
        ]
        transcript = [
            f'{attributes} transcript_id "ENST{identifier[4:]}";'
            for attributes, identifier in zip(gene, ids, strict=True)
        ]
        exon = np.repeat(transcript, EXONS_PER_GENE if biotype == "protein_coding" else 1)
        features = (("gene", spans, gene), ("transcript", spans, transcript), ("exon", exons, exon))
        for feature, intervals, attributes in features:
            bed = _bed_columns(intervals)
            rows += [
                (at, f"{chrom}\tsimulated\t{feature}\t{start + 1}\t{end}\t.\t+\t.\t{text}\n")
                for at, chrom, start, end, text in zip(
                    intervals.start, bed.chrom, bed.start, bed.end, attributes, strict=True
                )
            ]
    rows.sort(key=lambda row: row[0])
    text = f"#!genome-build {BUILD}\n" + "".join(line for _, line in rows)
    return output.text(f"genomes/Homo_sapiens.{BUILD}.simulated.gtf.gz", text)


def write_regulatory(output: Output, annotation: Annotation) -> str:
    """Promoters and enhancers in turn."""
    bed = _bed_columns(annotation.regulatory)
    bed["name"] = np.resize(["Promoter", "Enhancer"], len(bed))
    return output.table("genomes/regulatory.bed", dict(bed), header="")


def write_cytobands(output: Output) -> str:
    """Invented bands of equal length, numbered outwards from the real centromere."""
    rows = []
    for chrom, (length, centromere) in CHROMOSOMES.items():
        for arm, edges in (("p", (0, centromere)), ("q", (centromere, length))):
            bands = pairwise(np.linspace(*edges, BANDS_PER_ARM + 1).astype(int))
            for number, (start, end) in enumerate(bands, start=1):
                band = number if arm == "q" else BANDS_PER_ARM + 1 - number
                rows.append(f"chr{chrom}\t{start}\t{end}\t{arm}1{band}\tgneg\n")
    return output.text("genomes/cytoBand.txt", "".join(rows))
