"""How large a simulated release is."""

from dataclasses import dataclass, replace

from oncomart.warehouse.errors import OncomartError

# Below this some kinds of planted gene have no member; above it the matrices outgrow 2 GB.
MIN_FACTOR, MAX_FACTOR = 0.01, 2.0


@dataclass(frozen=True)
class Sizes:
    """The number of each thing in a release."""

    coding_genes: int
    screened_genes: int
    cancer_genes: int
    guides: int
    hotspot_genes: int
    damaging_genes: int
    edges: int
    second_network_edges: int
    calls: int
    lines: int
    lineages: int
    replicates: int
    second_crispr_lines: int
    rnai_lines: int
    has_drug_screen: bool
    tumours: int
    subtypes: int
    untrained_tumours: int


DEMO = Sizes(
    coding_genes=1_500,
    screened_genes=600,
    cancer_genes=180,
    guides=2_460,
    hotspot_genes=40,
    damaging_genes=200,
    edges=9_000,
    second_network_edges=2_500,
    calls=100_000,
    lines=120,
    lineages=6,
    replicates=264,
    second_crispr_lines=60,
    rnai_lines=84,
    has_drug_screen=False,
    tumours=120,
    subtypes=4,
    untrained_tumours=10,
)

FULL = Sizes(
    coding_genes=19_000,
    screened_genes=18_000,
    cancer_genes=760,
    guides=74_000,
    hotspot_genes=500,
    damaging_genes=16_500,
    edges=760_000,
    second_network_edges=0,
    calls=20_000_000,
    lines=1_100,
    lineages=16,
    replicates=2_400,
    second_crispr_lines=320,
    rnai_lines=700,
    has_drug_screen=True,
    tumours=727,
    subtypes=7,
    untrained_tumours=0,
)

# A factor leaves cell lines and tumours alone, so that every file shrinks by that factor once.
SCALED = (
    "coding_genes",
    "screened_genes",
    "cancer_genes",
    "guides",
    "hotspot_genes",
    "damaging_genes",
    "edges",
    "calls",
)


def sizes_for(scale: str | float | Sizes) -> Sizes:
    """The sizes that `demo`, `full` or a factor of the full size stand for."""
    if isinstance(scale, Sizes):
        return scale
    if scale in ("demo", "full"):
        return DEMO if scale == "demo" else FULL
    try:
        factor = float(scale)
    except ValueError:
        factor = float("nan")
    if not MIN_FACTOR <= factor <= MAX_FACTOR:
        raise OncomartError(
            f"the scale is {scale!r}. Give demo, full, or a factor of the full size from "
            f"{MIN_FACTOR} to {MAX_FACTOR:g}"
        )
    return replace(FULL, **{name: round(getattr(FULL, name) * factor) for name in SCALED})
