"""The keys of a manifest that name files, and the options that each takes."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

SECTIONS = ("screens", "genes", "genomes")
OptionKind = Literal["text", "list", "integer", "file"]


@dataclass(frozen=True)
class Role:
    shape: Literal["one", "list", "named"] = "one"
    is_required: bool = False
    """Within its section, when the manifest has that section."""
    options: Mapping[str, OptionKind] = field(default_factory=dict)
    required_options: tuple[str, ...] = ()


def _headers(*options: str) -> dict[str, OptionKind]:
    """Options that each give the header of one column."""
    return dict.fromkeys(options, "text")


_MATRIX: dict[str, OptionKind] = {"id": "text", "exclude": "list", "missing": "list"}
_MEASURES: dict[str, OptionKind] = {**_MATRIX, "kind": "text"}
_LABELS: dict[str, OptionKind] = {"tier": "integer", **_headers("gene", "cancer_role", "cohort")}
_CALLS: dict[str, OptionKind] = {"caller": "text", "passes": "list", "build": "text"}
_PAIRS = _headers("gene", "partner")

ROLES: Mapping[str, Role] = {
    "gene_names": Role(
        options=_headers("hgnc_id", "symbol", "status", "locus_type", "location", "aliases")
        | _headers("previous_symbols", "entrez_id", "ensembl_id")
    ),
    "gene_notes": Role("list", options={"id": "text", "columns": "list", "exclude": "list"}),
    "screens.models": Role(
        options=_headers("model_id", "name", "ccle_name", "lineage", "patient_id", "growth_pattern")
    ),
    "screens.gene_effect": Role(is_required=True, options=_MEASURES),
    "screens.read_counts": Role(
        "list",
        options={
            **dict.fromkeys(("samples", "library", "guide_map", "replicate_map"), "file"),
            **_headers("guide", "gene"),
            "line": "text",
            "reference": "list",
        },
    ),
    "screens.guide_lfc": Role(options=_MATRIX),
    "screens.guide_map": Role(
        options=_headers("guide", "gene", "alignment", "n_alignments", "is_used")
    ),
    "screens.replicate_map": Role(
        options=_headers("replicate_id", "line", "screen_id", "library", "passes_qc", "is_excluded")
    ),
    "screens.second_crispr": Role(options=_MEASURES),
    "screens.rnai": Role(options=_MEASURES),
    "screens.expression": Role(options=_MEASURES),
    "screens.copy_number": Role(options=_MEASURES),
    "screens.mutations": Role(
        "list",
        options=_MATRIX | _headers("line", "gene", "consequence", "is_hotspot", "is_damaging"),
    ),
    "screens.confounders": Role(options=_headers("line")),
    "screens.common_essentials": Role(options=_headers("gene")),
    "screens.nonessentials": Role(options=_headers("gene")),
    "screens.related_genes": Role(options=_PAIRS),
    "screens.paralogs": Role(options=_PAIRS),
    "genes.labels": Role(is_required=True, options=_LABELS),
    "genes.later_labels": Role(options=_LABELS),
    "genes.properties": Role(
        "list",
        options={
            "group": "text",
            "id": "text",
            "columns": "list",
            "exclude": "list",
            "categorical": "list",
        },
        required_options=("group",),
    ),
    "genes.transcripts": Role(
        options=_headers("gene", "gene_start", "gene_end", "gc_content", "transcript_count")
        | _headers("transcript_id", "transcript_length", "exon_start", "exon_end", "go_term")
    ),
    "genes.networks": Role("named", options=_PAIRS),
    "genes.pathways": Role(),
    "genes.ohnologs": Role("named", options=_PAIRS),
    "genes.publications": Role(options=_headers("gene", "publications")),
    "genomes.samples": Role(is_required=True, options=_headers("sample", "subtype", "donor")),
    "genomes.mutations": Role(
        "list",
        is_required=True,
        options=_CALLS
        | _headers("sample", "normal", "chrom", "position", "ref", "alt", "filter")
        | _headers("consequence", "gene", "protein_change", "population_af"),
    ),
    "genomes.annotation": Role(is_required=True),
    "genomes.regulatory": Role(),
    "genomes.cytobands": Role(),
    "genomes.sample_features": Role(),
    "genomes.reference": Role(),
    "genomes.chain": Role(),
}

# Publication counts are missing here because they are never a feature.
GENE_FEATURE_ROLES = ("properties", "transcripts", "networks", "pathways", "ohnologs")
# One of these is of no use without the others.
GUIDE_ROLES = ("guide_lfc", "guide_map", "replicate_map")

BUILDS = {
    **dict.fromkeys(("37", "hg19", "grch37", "b37"), "GRCh37"),
    **dict.fromkeys(("38", "hg38", "grch38"), "GRCh38"),
}
