"""Label cells by their Spearman correlation with a table of profiles, and abstain where that is not convincing."""

from itertools import permutations

import numpy as np
import pandas as pd
import scipy.sparse as sp

from roshi_core.analysis.profiles.profile_table import profile_markers
from roshi_core.model.dataset import Dataset
from roshi_core.model.decisions import GivenLabel
from roshi_core.model.panel import Panel
from roshi_core.model.recipe import Recipe
from roshi_core.model.result import Origin, Result
from roshi_core.support.progress import Progress, part_of, silent

GENES_PER_GROUP = 1500
MIN_Z = 4.0
"""How many standard errors above no correlation the best profile of the first level must be."""
MIN_LEAD_Z = 1.64
"""How many standard errors it must be ahead of the best profile of any sibling: one-sided p = 0.05."""
MIN_SUPPORT = 0.65
SUPPORT_GENES = 30
BLOCK = 8192


def spearman(cells: sp.csr_matrix, profiles: np.ndarray) -> np.ndarray:
    """Cells by profiles: Spearman's correlation with mid-ranks, or 0 if a side is constant. No value is negative."""
    n_genes, filled = cells.shape[1], np.diff(cells.indptr)
    rows = np.repeat(np.arange(cells.shape[0]), filled)
    # Counted from the mid-rank of the zeros, ranks stay sparse. A shift does not change a correlation.
    ranks = pd.Series(cells.data).groupby(rows).rank().to_numpy() + (n_genes - filled[rows] - 1) / 2
    sums, squares = (np.bincount(rows, power, cells.shape[0]) for power in (ranks, ranks**2))
    centred = pd.DataFrame(profiles).rank().to_numpy() - (n_genes + 1) / 2
    norms = np.sqrt(np.outer(np.maximum(squares - sums**2 / n_genes, 0), (centred**2).sum(axis=0)))
    products = sp.csr_matrix((ranks, cells.indices, cells.indptr), cells.shape) @ centred
    return np.divide(products, norms, out=np.zeros_like(norms), where=norms > 1e-6)


def correlate_with_profiles(
    dataset: Dataset, profiles: pd.DataFrame, tree: Panel, progress: Progress = silent
) -> Result:
    """A row per cell: `profile_label`, and `profile_correlation` with the best profile of the first level.

    A cell goes down the tree while one sibling's best profile is clearly ahead. At the first level it is `uncertain` if
    none is, and `unknown` if it hardly correlates or lacks the winner's own genes, as cells of a missing type do.
    """
    labels = np.full(dataset.n_cells, "unknown", object)
    correlation = np.zeros(dataset.n_cells, np.float32)
    parents = [None, *(name for name in tree.names if tree.children(name))]
    for done, parent in enumerate(parents):
        types = np.array([child.name for child in tree.children(parent)], object)
        members = [[name for name in tree.subtree(child) if name in profiles] for child in types]
        if parent and parent in profiles:  # A parent's own profile competes with its subtypes'.
            types, members = np.append(types, parent), [*members, [parent]]
        group = profiles.loc[_telling_genes(profiles, members), [name for names in members for name in names]]
        owner = np.repeat(np.arange(len(types)), [len(names) for names in members])
        cells = np.arange(dataset.n_cells) if parent is None else np.flatnonzero(labels == parent)
        if len(types) == 1:
            continue
        report = part_of(progress, done / len(parents), (done + 1) / len(parents))
        support = _support_weights(dataset, profiles, tree, group.columns) if parent is None else None
        for start in range(0, len(cells), BLOCK):
            report(start / len(cells), f"Correlating cells with the profiles of {parent or 'the first level'}")
            block = cells[start : start + BLOCK]
            best, rho, clear = _best_profile(dataset, block, group, owner)
            labels[block[clear]] = types[owner[best[clear]]]
            if support is not None:
                correlation[block] = rho
                labels[block[~clear]] = "uncertain"
                surplus = ((dataset.matrix[block] > 0) @ support)[np.arange(len(block)), best]
                labels[block[(surplus <= 0) | (rho * np.sqrt(len(group)) < MIN_Z)]] = "unknown"
    found = pd.Categorical(labels, [*tree.names, "uncertain", "unknown"]).remove_unused_categories()
    table = pd.DataFrame({"profile_label": found, "profile_correlation": correlation.round(3)})
    terms = {t.name: [t.ontology_id, tree.ontology_id(t.name)] for t in tree.types}
    methods = (
        f"Cells were also compared with {profiles.shape[1]} expression profiles by Spearman correlation, and took a "
        "profile's type only where it was significantly ahead of the others."
    )
    return Result(table, Origin(methods=methods), details={"ontology_ids": terms})


def _telling_genes(profiles: pd.DataFrame, members: list[list[str]]) -> np.ndarray:
    """The genes that differ most between each two siblings, as SingleR chooses them. All others only add noise."""
    means = [profiles[names].mean(axis=1).to_numpy() for names in members]
    count = max(10, GENES_PER_GROUP // len(members) ** 2)
    chosen = np.zeros(len(profiles), bool)
    for first, second in permutations(means, 2):
        chosen[np.argpartition(second - first, min(count, len(first) - 1))[:count]] = True
    return profiles.index[chosen].to_numpy()


def _best_profile(
    dataset: Dataset, cells: np.ndarray, profiles: pd.DataFrame, owner: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Per cell: the best profile, its correlation, and whether it beats those of all other types by Hotelling's t."""
    values = dataset.log_expression(cells, profiles.index.to_numpy())
    values.eliminate_zeros()
    rho = spearman(values, profiles.to_numpy())
    best, top = rho.argmax(axis=1), rho.max(axis=1, keepdims=True)
    alike = profiles.corr("spearman").fillna(0).to_numpy()[best]
    unexplained = np.maximum(1 - top**2 - rho**2 - alike**2 + 2 * top * rho * alike, 1e-9)
    lead = (top - rho) * np.sqrt(max(len(profiles) - 3, 0) * (1 + alike) / (2 * unexplained))
    return best, top.ravel(), ((lead >= MIN_LEAD_Z) | (owner == owner[best, None])).all(axis=1)


def _support_weights(dataset: Dataset, profiles: pd.DataFrame, tree: Panel, names: pd.Index) -> np.ndarray:
    """Genes by profiles: weights whose sum over a cell's detected genes is positive if it has the type's own genes.

    Some profile always correlates best. So the markers of its first-level type must be seen at least `MIN_SUPPORT`
    times as often as other genes of the same level in that profile, which allows for any depth and platform.
    """
    weights = np.zeros((dataset.matrix.shape[1], len(names)), np.float32)
    for column, name in enumerate(names):
        markers = profile_markers(profiles, tree, tree.path(name)[0])[:SUPPORT_GENES]
        order = profiles[name].sort_values(kind="stable").index
        near = np.clip(order.get_indexer(markers)[:, None] + np.arange(-10, 11), 0, len(order) - 1)
        np.add.at(weights[:, column], order.to_numpy()[near].ravel(), -MIN_SUPPORT / near.shape[1])
        weights[markers, column] += 1
    return weights


def adopt_labels(recipe: Recipe, dataset: Dataset, result: Result, cells: np.ndarray) -> Recipe:
    """Give the cells of this mask their profile's type. Those without one stay as they are.

    A profile with the name or the ontology id of one type of the panel stands for that type.
    """
    for name, (own_term, term) in result.details["ontology_ids"].items():
        if (chosen := cells & (result.table["profile_label"] == name).to_numpy()).any():
            same = [t.name for t in recipe.panel.types if t.name.casefold() == name.casefold()]
            same = same or [t.name for t in recipe.panel.types if own_term and t.ontology_id == own_term]
            label, keys = same[0] if len(same) == 1 else name, dataset.keys_of(chosen)
            recipe = recipe.with_given_label(
                GivenLabel(label=label, cells=keys, given_by="earlier_work", ontology_id=term)
            )
    return recipe
