import pandas as pd
import pytest
from scipy.stats import chi2_contingency
from sklearn.metrics import roc_auc_score


def read(folder, name, **options):
    return pd.read_csv(folder / "genes" / name, sep="\t", **options)


def genes_of(folder):
    truth = pd.read_csv(folder / "truth/cancer_genes.csv")
    names = pd.read_csv(folder / "hgnc_complete_set.txt", sep="\t")
    return truth.merge(names).set_index("ensembl_gene_id")


@pytest.mark.parametrize("signal", [True, False])
def test_cancer_genes_differ_only_with_signal(simulated, signal):
    folder = simulated("genes", signal=signal)
    genes, evolution = genes_of(folder), read(folder, "evolution.tsv", index_col=0)
    ohnologs = read(folder, "hsapiens.Pairs.Relaxed.2R.txt")
    network = read(folder, "BIOGRID-ORGANISM-Homo_sapiens-simulated.tab3.txt")
    ends = network.filter(like="Official Symbol").stack()
    higher_in_cancer_genes = [
        -evolution.tajima_d_exons,
        evolution.fay_wu_h_exons,
        genes.entrez_id.map(read(folder, "gene2pubmed.gz").GeneID.value_counts()),
        genes.symbol.map(ends.value_counts()),
        genes.symbol.isin([*ohnologs.Symbol1, *ohnologs.Symbol2]),
    ]
    for values in higher_in_cancer_genes:
        auroc = roc_auc_score(genes.is_cancer_gene[values.dropna().index], values.dropna())
        assert (auroc > 0.58) if signal else (0.42 < auroc < 0.58), values.name
    for category in (evolution.disease_group, genes.module):
        p = chi2_contingency(pd.crosstab(category, genes.is_cancer_gene)).pvalue
        assert (p < 1e-4) == signal


def test_labels_hold_some_cancer_genes_and_later_labels_more(simulated):
    folder = simulated("genes", signal=True)
    genes = genes_of(folder).set_index("symbol")
    earlier, later = (
        read(folder, f"intogen-{when}/Compendium_Cancer_Genes.tsv") for when in ("earlier", "later")
    )
    assert set(earlier.SYMBOL) == set(genes.index[genes.is_known])
    assert set(earlier.SYMBOL) < set(later.SYMBOL) < set(genes.index[genes.is_cancer_gene])
    votes = later.groupby("SYMBOL").ROLE.agg(lambda roles: roles.mode()[0])
    assert ((votes == "Act") == (genes.role[votes.index] == "oncogene")).all()
