"""The invented genes that all three sections share, and their HGNC table."""

import numpy as np
import pandas as pd

from oncomart.warehouse.simulate.genome import CENTROMERES, NAMES, Annotation, locate
from oncomart.warehouse.simulate.output import Output
from oncomart.warehouse.simulate.scenario import Scenario, chosen, numbered, weighted_order

GENE_NAMES = "hgnc_complete_set.txt"
# Cancer genes crowd into this share of the network's modules, at these odds.
CANCER_MODULE_SHARE, CANCER_MODULE_LOG_ODDS = 0.15, 2.0


def invent_genes(scenario: Scenario, annotation: Annotation) -> pd.DataFrame:
    """One row per coding gene, in genome order. IDs lie far above any that has been issued."""
    sizes, random = scenario.sizes, scenario.random("genes")
    count = sizes.coding_genes
    chrom, start = locate(annotation.genes.start)
    genes = pd.DataFrame(
        {
            # Spread out, so that they differ in their first digits about as often as real IDs do.
            # DuckDB skips row groups by the first eight characters.
            "gene_id": [f"HGNC:{1_000_000 + 200 * place}" for place in range(count)],
            "symbol": numbered("SIMG{:05d}", count),
            "previous_symbol": numbered("OLDSIMG{:05d}", count),
            "entrez_id": numbered("9{:08d}", count),
            "ensembl_id": numbered("ENSG999{:08d}", count),
            "chrom": NAMES[chrom],
            "start": start + 1,
            "arm": np.where(start < CENTROMERES[chrom], "p", "q"),
        }
    )
    genes["label"] = genes.symbol + " (" + genes.entrez_id + ")"

    # A module is a few times a gene's degree, so that half its edges fit inside with room over.
    modules = max(1, count // round(4 * sizes.edges / count))
    genes["module"] = random.permutation(count) % modules
    genes["in_cancer_module"] = scenario.signal & (genes.module < modules * CANCER_MODULE_SHARE)
    order = weighted_order(random, CANCER_MODULE_LOG_ODDS * genes.in_cancer_module.to_numpy())
    genes["is_cancer_gene"] = np.argsort(order) < sizes.cancer_genes
    role = np.where(chosen(random, count, count // 2), "oncogene", "tumour_suppressor")
    genes["role"] = np.where(genes.is_cancer_gene, role, "")
    return genes


def write_gene_names(output: Output, genes: pd.DataFrame) -> str:
    """HGNC's complete set."""
    return output.frame(
        GENE_NAMES,
        {
            "hgnc_id": genes.gene_id,
            "symbol": genes.symbol,
            "name": "simulated gene " + (genes.index + 1).astype(str),
            "locus_group": "protein-coding gene",
            "locus_type": "gene with protein product",
            "status": "Approved",
            "location": genes.chrom + genes.arm + "11",
            "alias_symbol": "ALT" + genes.symbol,
            "prev_symbol": genes.previous_symbol,
            "entrez_id": genes.entrez_id,
            "ensembl_gene_id": genes.ensembl_id,
        },
    )
