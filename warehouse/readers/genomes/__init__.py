"""Readers of the manifest's `genomes` section."""

from oncomart.warehouse.readers.base import Reader
from oncomart.warehouse.readers.genomes import liftover, mutations, reference, regions, samples

READERS: tuple[Reader, ...] = (
    Reader("genomes.samples", ("raw.samples",), samples.read_samples, samples.check_samples),
    Reader(
        "genomes.mutations",
        ("raw.calls", "raw.call_labels"),
        mutations.read_mutations,
        mutations.check_mutations,
    ),
    Reader(
        "genomes.annotation",
        ("raw.gene_parts", "raw.assembly"),
        regions.read_gene_annotation,
        regions.check_annotation,
    ),
    Reader(
        "genomes.regulatory",
        ("raw.regulatory_features",),
        regions.read_regulatory,
        regions.check_regulatory,
    ),
    Reader("genomes.cytobands", ("raw.bands",), regions.read_cytobands, regions.check_cytobands),
    Reader(
        "genomes.sample_features",
        ("raw.sample_feature_values",),
        samples.read_sample_features,
        samples.check_sample_features,
    ),
    Reader("genomes.reference", (), reference.read_reference, reference.check_reference),
    Reader("genomes.chain", (), liftover.read_chain, liftover.check_chain),
)
