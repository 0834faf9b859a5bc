"""Readers of `gene_names`, of notes on genes and of the manifest's `genes` section."""

from oncomart.warehouse.readers.base import Reader
from oncomart.warehouse.readers.genes import (
    hgnc,
    labels,
    networks,
    notes,
    ohnologs,
    pathways,
    properties,
    publications,
    transcripts,
)

READERS: tuple[Reader, ...] = (
    Reader("gene_names", ("raw.gene_names",), hgnc.read, hgnc.check),
    Reader("gene_notes", ("raw.note_rows",), notes.read_notes, notes.check_notes),
    Reader("screens.paralogs", ("raw.paralog_rows",), notes.read_paralogs, notes.check_paralogs),
    Reader("genes.labels", ("raw.label_rows",), labels.read, labels.check),
    Reader("genes.later_labels", ("raw.label_rows",), labels.read, labels.check),
    Reader(
        "genes.properties",
        ("raw.property_rows", "raw.property_columns"),
        properties.read,
        properties.check,
    ),
    Reader("genes.transcripts", ("raw.transcript_rows",), transcripts.read, transcripts.check),
    Reader("genes.networks", ("raw.interactions",), networks.read, networks.check),
    Reader("genes.pathways", ("raw.pathway_members",), pathways.read, pathways.check),
    Reader("genes.ohnologs", ("raw.ohnolog_rows",), ohnologs.read, ohnologs.check),
    Reader("genes.publications", ("raw.publication_rows",), publications.read, publications.check),
)
