"""Writes the `genes` section: labels, and properties that are shifted in cancer genes."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import expit

from oncomart.warehouse.simulate import networks
from oncomart.warehouse.simulate.output import Output
from oncomart.warehouse.simulate.scenario import Scenario, numbered, weighted_order

# Shares of the cancer genes that `labels` and `later_labels` hold. The rest are still unknown.
KNOWN_SHARE, KNOWN_LATER_SHARE = 0.75, 0.92
COHORTS_PER_GENE = 3
MISSING_SHARE = 0.04
GENE_LENGTH_SHIFT, ATTENTION_SHIFT = 0.5, 0.8


@dataclass(frozen=True)
class Property:
    """A standard normal value, shifted by a cancer gene's role, then put on its usual scale."""

    oncogene: float
    tumour_suppressor: float
    scale: Callable[[np.ndarray], np.ndarray] = np.positive


# File: its group, the header and kind of its IDs, and its columns.
PROPERTY_FILES = {
    "gnomad.v2.1.1.lof_metrics.by_gene.txt": (
        "essentiality",
        ("gene", "symbol"),
        {
            "pLI": Property(0.3, 1.2, lambda z: expit(3 * z - 2)),
            "mis_z": Property(1.1, 0.2, lambda z: 0.7 + 1.2 * z),
            "syn_z": Property(0, 0),
        },
    ),
    "essentiality.tsv": (
        "essentiality",
        ("ensembl_id", "ensembl_id"),
        {
            "RVIS": Property(-0.5, -0.5),
            "EvoTol": Property(0, 0, lambda z: 100 * expit(z)),
            "LoFtool": Property(-0.3, -0.6, expit),
            "s_het": Property(0.5, 0.7, lambda z: 0.02 * np.exp(z)),
            "Blomen KBM7": Property(0, 0),
        },
    ),
    "evolution.tsv": (
        "evolution",
        ("Gene stable ID", "ensembl_id"),
        {
            "dn_ds": Property(-0.5, -0.5, lambda z: 0.2 * np.exp(0.7 * z)),
            "tajima_d_exons": Property(-0.6, -0.6, lambda z: 0.7 * z - 1),
            "tajima_d_regulatory": Property(0, 0, lambda z: 0.7 * z - 0.5),
            "fay_wu_h_exons": Property(0.5, 0.5, lambda z: 3 * z - 2),
            "fay_wu_h_regulatory": Property(0, 0, lambda z: 3 * z - 2),
            "disease_group": Property(
                0.7, 0.7, lambda z: np.select([z > 1, z > 0.4], ["Mendelian", "Complex"], "Neither")
            ),
        },
    ),
}


def write_genes(output: Output, scenario: Scenario, genes: pd.DataFrame) -> dict[str, Any]:
    """Writes the files and their truth, and returns the manifest's section."""
    genes = _discover(scenario, genes)
    truth = ["gene_id", "symbol", "is_cancer_gene", "role", "is_known", "is_known_later", "module"]
    output.frame("truth/cancer_genes.csv", genes[truth])
    return {
        "labels": _write_labels(output, "earlier", genes[genes.is_known]),
        "later_labels": _write_labels(output, "later", genes[genes.is_known_later]),
        "properties": _write_properties(output, scenario, genes),
        "transcripts": _write_transcripts(output, scenario, genes),
        "networks": networks.write_networks(output, scenario, genes),
        "pathways": networks.write_pathways(output, scenario, genes),
        "ohnologs": networks.write_ohnologs(output, scenario, genes),
        "publications": _write_publications(output, genes),
    }


def _discover(scenario: Scenario, genes: pd.DataFrame) -> pd.DataFrame:
    """Study bias: cancer genes get more attention, and the best studied are labelled first."""
    random = scenario.random("discovery")
    cancer = genes.is_cancer_gene.to_numpy()
    attention = random.normal(size=len(genes)) + ATTENTION_SHIFT * scenario.signal * cancer
    log_odds = np.where(cancer, scenario.signal * attention, -np.inf)
    found = np.argsort(weighted_order(random, log_odds)) / cancer.sum()
    return genes.assign(
        attention=attention, is_known=found < KNOWN_SHARE, is_known_later=found < KNOWN_LATER_SHARE
    )


def _write_labels(output: Output, release: str, genes: pd.DataFrame) -> str:
    """IntOGen's compendium: a row per cohort, of which the last cannot tell the role."""
    rows = genes.loc[genes.index.repeat(COHORTS_PER_GENE)].reset_index()
    cohort = rows.index % COHORTS_PER_GENE + 1
    role = np.where(rows.role == "oncogene", "Act", "LoF")
    return output.frame(
        f"genes/intogen-{release}/Compendium_Cancer_Genes.tsv",
        {
            "SYMBOL": rows.symbol,
            "TRANSCRIPT": rows.ensembl_id.str.replace("ENSG", "ENST"),
            "COHORT": "SIMULATED_" + cohort.astype(str),
            "CANCER_TYPE": "SIMULATED",
            "METHODS": "combination",
            "QVALUE_COMBINATION": 0.001,
            "ROLE": np.where(cohort == COHORTS_PER_GENE, "ambiguous", role),
        },
    )


def _write_properties(
    output: Output, scenario: Scenario, genes: pd.DataFrame
) -> list[dict[str, str]]:
    random = scenario.random("properties")
    entries, truth = [], []
    for name, (group, (id_header, id_column), properties) in PROPERTY_FILES.items():
        table = pd.DataFrame({id_header: genes[id_column]})
        for header, column in properties.items():
            shifts = {
                role: scenario.signal * getattr(column, role)
                for role in ("oncogene", "tumour_suppressor")
            }
            z = random.normal(size=len(genes)) + genes.role.map(shifts).fillna(0).to_numpy()
            is_missing = random.random(len(genes)) < MISSING_SHARE
            table[header] = pd.Series(column.scale(z)).mask(is_missing)
            truth.append({"property": header, **{f"{k}_shift": v for k, v in shifts.items()}})
        entries.append({"path": output.frame(f"genes/{name}", table.round(6)), "group": group})
    output.frame("truth/properties.csv", pd.DataFrame(truth))
    return entries


def _write_transcripts(output: Output, scenario: Scenario, genes: pd.DataFrame) -> str:
    """A BioMart export in which cancer genes are longer and have more transcripts."""
    random = scenario.random("transcripts")
    shift = GENE_LENGTH_SHIFT * scenario.signal * genes.is_cancer_gene.to_numpy()
    length = np.exp(10 + 0.6 * random.normal(shift)).astype(int)
    row = np.repeat(genes.index, 1 + random.poisson(3 + 3 * shift))
    gene = genes.iloc[row]
    return output.table(
        "genes/mart_export.txt",
        {
            "Gene stable ID": gene.ensembl_id,
            "Transcript stable ID": numbered("ENST998{:08d}", len(row)),
            "Gene start (bp)": gene.start,
            "Gene end (bp)": gene.start + length[row] - 1,
            "Gene % GC content": random.normal(46, 6, len(genes)).round(2)[row],
            "Gene type": "protein_coding",
            "Transcript length (including UTRs and CDS)": np.minimum(
                random.integers(400, 5_000, len(row)), length[row]
            ),
        },
    )


def _write_publications(output: Output, genes: pd.DataFrame) -> str:
    """NCBI's gene2pubmed."""
    counts = np.ceil(np.exp(2.5 + genes.attention)).astype(int)
    return output.table(
        "genes/gene2pubmed.gz",
        {
            "#tax_id": networks.HUMAN,
            "GeneID": genes.entrez_id.repeat(counts),
            "PubMed_ID": 900_000_001 + np.arange(counts.sum()),
        },
    )
