"""What a gene's company says of it: partners, pathways, terms and families."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import logit
from sklearn.utils.extmath import randomized_svd

from oncomart.ml.cancer_genes.centralities import adjacency
from oncomart.ml.cancer_genes.features import Features

NETWORK_GROUP = "partners"
N_COMPONENTS = 32
# A gene's sets overlap, so each counts for less the more of them it is in.
SET_COUNT_POWER = -0.35
# A share starts from the base rate, which counts as this many partners, or this many sets.
PRIOR_PARTNERS, PRIOR_SETS = 5.0, 0.5
# A gene loses sight of one hand of labels, so more hands lose less and cost more.
N_HANDS = 16


@dataclass(frozen=True)
class GeneSets:
    """One collection of sets. In a network, set i is the partners of gene i."""

    source: str
    group: str
    members: sparse.csr_array
    """Genes by sets, 0 or 1."""
    names: np.ndarray

    @property
    def is_network(self) -> bool:
        return self.group == NETWORK_GROUP

    @property
    def feature(self) -> str:
        return f"{self.source}: {'partners' if self.is_network else 'membership'}"

    @cached_property
    def damped(self) -> sparse.csr_array:
        counts = np.maximum(np.diff(self.members.indptr), 1)
        return sparse.diags_array(counts**SET_COUNT_POWER) @ self.members

    @cached_property
    def votes_by_hand(self) -> list[sparse.csr_array]:
        """The rows of each hand's genes. Each set has one vote, however large it is."""
        votes = self.members @ sparse.diags_array(1 / np.maximum(self.members.sum(axis=0) - 1, 1))
        return [votes[np.arange(hand, votes.shape[0], N_HANDS)] for hand in range(N_HANDS)]


def collect_sets(
    genes: pd.DataFrame, edges: pd.DataFrame, memberships: pd.DataFrame
) -> list[GeneSets]:
    """From the rows of `core.network_edges` and `features.gene_sets`."""
    gene_ids = pd.Index(genes["gene_id"])
    collections = [
        GeneSets(network, NETWORK_GROUP, adjacency(rows, gene_ids), genes["symbol"].to_numpy())
        for network, rows in edges.groupby("network")
    ]
    for (group, source), rows in memberships.groupby(["feature_group", "source"]):
        codes, names = pd.factorize(rows["gene_set"], sort=True)
        members = sparse.csr_array(
            (np.ones(len(rows)), (gene_ids.get_indexer(rows["gene_id"]), codes)),
            shape=(len(gene_ids), len(names)),
        )
        collections.append(GeneSets(source, group, members, names.to_numpy()))
    return [sets for sets in collections if sets.members.nnz]


def embed(sets: GeneSets) -> np.ndarray:
    """Each gene's leading singular components, with hubs and large sets damped."""
    by_gene = sparse.diags_array(np.maximum(sets.members.sum(axis=1), 1) ** -0.5)
    damping = -0.5 if sets.is_network else -0.25
    by_set = sparse.diags_array(np.maximum(sets.members.sum(axis=0), 1) ** damping)
    n_components = min(N_COMPONENTS, *sets.members.shape)
    vectors, lengths, _ = randomized_svd(
        by_gene @ sets.members @ by_set, n_components, n_iter=5, random_state=0
    )
    # Rounding noise would otherwise put genes with the same sets in an arbitrary order.
    return (vectors * lengths).round(6)


def label_shares(sets: GeneSets, training: np.ndarray, labels: np.ndarray) -> Features:
    """The share of cancer genes among the training genes around each gene.

    A gene's own label must not count. Leaving out only that gene would still mark it, as the
    positives of a set would all get a lower share than its negatives. So every gene, held out or
    not, is dealt into a hand, and sees the labels of the other hands only.
    """
    members, base_rate = sets.members, labels.mean()
    genes = np.arange(members.shape[0])
    is_training, is_positive = np.zeros((2, len(genes)))
    is_training[training], is_positive[training] = 1, labels
    hands = genes % N_HANDS
    is_seen = hands[:, None] != np.arange(N_HANDS)

    def among_fellows(counted: np.ndarray) -> np.ndarray:
        rows, found = np.flatnonzero(counted), np.empty(len(genes))
        seen_in_sets = members[rows].T @ is_seen[rows].astype(float)
        for hand, votes in enumerate(sets.votes_by_hand):
            found[hand::N_HANDS] = votes @ seen_in_sets[:, hand]
        return found

    def share(name: str, positives: np.ndarray, total: np.ndarray, prior: float) -> Features:
        smoothed = (positives + prior * base_rate) / (total + prior)
        return Features.of(f"{sets.source}: share of cancer genes {name}", sets.group, smoothed)

    where = "two steps away" if sets.is_network else "among fellow members"
    shares = [share(where, among_fellows(is_positive), among_fellows(is_training), PRIOR_SETS)]
    if sets.is_network:
        partners = members @ is_positive, members @ is_training
        shares.append(share("among partners", *partners, PRIOR_PARTNERS))
    return Features.join(len(genes), shares)


def log_odds_ratios(shares: Features, base_rate: float) -> Features:
    return Features(logit(shares.values) - np.float32(logit(base_rate)), shares.columns)
