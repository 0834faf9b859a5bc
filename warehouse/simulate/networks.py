"""Simulated interaction networks, pathways and ohnolog pairs."""

import numpy as np
import pandas as pd

from oncomart.warehouse.simulate.output import Output
from oncomart.warehouse.simulate.scenario import Scenario, chosen, weighted_order

HUMAN, MOUSE = "9606", "10090"
GENES_PER_PATHWAY = 25
# Share of the genes that have an ohnolog; each list holds the stricter ones.
OHNOLOG_SHARES = {"strict": 0.15, "intermediate": 0.22, "relaxed": 0.3}
OHNOLOG_LOG_ODDS = 1.0


def draw_edges(random: np.random.Generator, genes: pd.DataFrame, count: int) -> np.ndarray:
    """`count` distinct pairs that reach every gene: half within modules, more for studied genes."""
    nodes, module = len(genes), genes.module.to_numpy()
    weight = np.exp(0.6 * genes.attention.to_numpy())
    weight /= weight.sum()
    members, sizes = np.argsort(module, kind="stable"), np.bincount(module)
    starts = np.cumsum(sizes) - sizes
    keys, first = np.array([], dtype=np.int64), np.arange(nodes)
    while len(keys) < count:
        first = np.concatenate([first, random.choice(nodes, count, p=weight)])
        inside = members[starts[module[first]] + random.integers(sizes[module[first]])]
        anywhere = random.choice(nodes, len(first), p=weight)
        second = np.where(random.random(len(first)) < 0.5, inside, anywhere)
        second = np.where(second == first, (first + 1) % nodes, second)
        drawn = np.minimum(first, second) * nodes + np.maximum(first, second)
        keys, first = pd.unique(np.concatenate([keys, drawn])), first[:0]
    return np.stack(np.divmod(np.sort(keys[:count]), nodes))


def write_networks(output: Output, scenario: Scenario, genes: pd.DataFrame) -> dict[str, str]:
    """BioGRID's tab3 with some rows that a reader must drop, and a plain edge list like HuRI's."""
    random, sizes = scenario.random("networks"), scenario.sizes
    unwanted = random.integers(len(genes), size=(2, sizes.edges // 100))
    a, b = np.hstack([draw_edges(random, genes, sizes.edges), unwanted])
    number = np.arange(len(a))
    is_genetic = (number >= sizes.edges) & (number % 2 == 0)
    is_mouse = (number >= sizes.edges) & ~is_genetic

    def both(header: str, column: pd.Series) -> dict[str, pd.Series]:
        return {f"{header} A": column.iloc[a], f"{header} B": column.iloc[b]}

    blank = pd.Series("-", index=genes.index)
    interactions = {
        "#BioGRID Interaction ID": number + 1,
        **both("Entrez Gene Interactor", genes.entrez_id),
        **both("BioGRID ID Interactor", genes.entrez_id),
        **both("Systematic Name Interactor", blank),
        **both("Official Symbol Interactor", genes.symbol),
        **both("Synonyms Interactor", genes.previous_symbol),
        "Experimental System": np.where(is_genetic, "Negative Genetic", "Two-hybrid"),
        "Experimental System Type": np.where(is_genetic, "genetic", "physical"),
        "Author": "Simulated",
        "Publication Source": "-",
        "Organism ID Interactor A": HUMAN,
        "Organism ID Interactor B": np.where(is_mouse, MOUSE, HUMAN),
    }
    name = "genes/BIOGRID-ORGANISM-Homo_sapiens-simulated.tab3.txt"
    networks = {"biogrid": output.table(name, interactions)}
    if sizes.second_network_edges:
        # A systematic screen tests every pair alike, however well studied.
        edges = draw_edges(random, genes.assign(attention=0.0), sizes.second_network_edges)
        first, second = genes.ensembl_id.to_numpy()[edges]
        pairs = {"Ensembl_gene_id_a": first, "Ensembl_gene_id_b": second}
        networks["huri"] = output.table("genes/HuRI.tsv", pairs)
    return networks


def write_pathways(output: Output, scenario: Scenario, genes: pd.DataFrame) -> str:
    """Reactome's GMT. A pathway is mostly one module's genes, a few under their old symbols."""
    random = scenario.random("pathways")
    modules = list(genes.groupby("module").indices.values())
    is_old = chosen(random, len(genes), len(genes) // 50)
    symbols = np.where(is_old, genes.previous_symbol, genes.symbol)
    rows, truth = [], []
    for number in range(len(genes) // 12):
        module = modules[number % len(modules)]
        inside = random.choice(module, GENES_PER_PATHWAY)
        members = np.union1d(inside, random.choice(len(genes), GENES_PER_PATHWAY // 5))
        name, identifier = f"Simulated pathway {number + 1}", f"R-HSA-99{number + 1:06d}"
        rows.append("\t".join([name, identifier, *symbols[members]]) + "\n")
        truth.append((identifier, name, genes.in_cancer_module[module[0]]))
    columns = ["pathway_id", "pathway", "is_cancer_pathway"]
    output.frame("truth/pathways.csv", pd.DataFrame(truth, columns=columns))
    return output.text("genes/ReactomePathways.gmt", "".join(rows))


def write_ohnologs(output: Output, scenario: Scenario, genes: pd.DataFrame) -> dict[str, str]:
    """The OHNOLOGS database's three lists of pairs, enriched for cancer genes."""
    log_odds = OHNOLOG_LOG_ODDS * scenario.signal * genes.is_cancer_gene.to_numpy()
    order = weighted_order(scenario.random("ohnologs"), log_odds)
    files = {}
    for stringency, share in OHNOLOG_SHARES.items():
        pairs = order[: 2 * round(share * len(genes) / 2)].reshape(-1, 2).T
        ids, symbols = genes.ensembl_id.to_numpy()[pairs], genes.symbol.to_numpy()[pairs]
        files[stringency] = output.table(
            f"genes/hsapiens.Pairs.{stringency.title()}.2R.txt",
            {
                "Ohno1": ids[0],
                "Ohno2": ids[1],
                "Symbol1": symbols[0],
                "Symbol2": symbols[1],
                "Duplication time": "Vertebrata",
                "Gene type": "protein_coding",
            },
        )
    return files
