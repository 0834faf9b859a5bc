"""What the sections of screens and of contrasts both say of gene sets."""

from oncomart.warehouse.report.parts import FDR, Columns
from oncomart.warehouse.report.queries import Row
from oncomart.warehouse.report.words import listed

SET_COLUMNS: Columns = {
    "gene_set": ("Gene set", "The name of the set, such as a pathway."),
    **FDR,
    "n_hits": ("Hits in the set", "The set's genes that are hits."),
    "n_genes": ("Genes in the set", "The set's genes that were screened."),
    "expected_hits": ("Expected by chance", "The set's genes in a random list of as many hits."),
    "direction": ("Hits", "Which hits were tested: those that are needed, sensitise or protect."),
    "hit_symbols": ("Genes", "The set's hits, strongest first."),
    "fold_enrichment": ("[Fold enrichment]", "The set's hits over the number that chance gives."),
    "gene_set_id": ("[Set's ID]", "The set's accession, or else its name."),
}
SETS_NAMED = 2


def best_sets(sets: list[Row]) -> str:
    """A sentence to follow a list of hits. `sets` are the enriched ones, most significant first."""
    if not sets:
        return ""
    named = (
        f"“{row['gene_set']}” ({row['n_hits']} of its {row['n_genes']} genes)"
        for row in sets[:SETS_NAMED]
    )
    return f" These hits are most enriched in {listed(named)}."
