"""The keys of a manifest that name files, and the options that each takes."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

SECTIONS = ("screens", "genes", "genomes")
OptionKind = Literal["text", "list", "integer"]


@dataclass(frozen=True)
class Role:
    shape: Literal["one", "list", "named"] = "one"
    is_required: bool = False
    """Within its section, when the manifest has that section."""
    options: Mapping[str, OptionKind] = field(default_factory=dict)
    required_options: tuple[str, ...] = ()


ROLES: Mapping[str, Role] = {
    "gene_names": Role(),
    "screens.models": Role(),
    "screens.gene_effect": Role(is_required=True),
    "screens.guide_lfc": Role(),
    "screens.guide_map": Role(),
    "screens.replicate_map": Role(),
    "screens.second_crispr": Role(),
    "screens.rnai": Role(),
    "screens.expression": Role(),
    "screens.copy_number": Role(),
    "screens.mutations": Role("list"),
    "screens.confounders": Role(),
    "screens.common_essentials": Role(),
    "screens.nonessentials": Role(),
    "screens.related_genes": Role(),
    "genes.labels": Role(is_required=True, options={"tier": "integer"}),
    "genes.later_labels": Role(options={"tier": "integer"}),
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
    "genes.transcripts": Role(),
    "genes.networks": Role("named"),
    "genes.pathways": Role(),
    "genes.ohnologs": Role("named"),
    "genes.publications": Role(),
    "genomes.samples": Role(
        is_required=True, options={"sample": "text", "subtype": "text", "donor": "text"}
    ),
    "genomes.mutations": Role("list", is_required=True, options={"sample": "text"}),
    "genomes.annotation": Role(is_required=True),
    "genomes.regulatory": Role(),
    "genomes.cytobands": Role(),
    "genomes.sample_features": Role(),
    "genomes.reference": Role(),
}

# Publication counts are missing here because they are never a feature.
GENE_FEATURE_ROLES = ("properties", "transcripts", "networks", "pathways", "ohnologs")
# One of these is of no use without the others.
GUIDE_ROLES = ("guide_lfc", "guide_map", "replicate_map")

BUILDS = {
    **dict.fromkeys(("37", "hg19", "grch37", "b37"), "GRCh37"),
    **dict.fromkeys(("38", "hg38", "grch38"), "GRCh38"),
}
