"""What lies behind one cell's probabilities, gene by gene."""

import numpy as np
import scipy.sparse as sp

from roshi_core.knowledge.antibodies import MARKER_PREFIX
from roshi_core.methods.markers.lists import Siblings
from roshi_core.methods.markers.pooled.cells import cell_posterior
from roshi_core.methods.markers.reasons import Candidate, MarkerValue
from roshi_core.model.annotation import GroupScores
from roshi_core.model.antibodies import antibodies, stained
from roshi_core.model.dataset import Dataset
from roshi_core.model.recipe import Recipe


def row_names(dataset: Dataset, rows: np.ndarray) -> list[str]:
    """What users call these rows of `Levels`."""
    n_genes, stains = dataset.matrix.shape[1], list(stained(dataset))
    return [dataset.genes.symbols[row] if row < n_genes else MARKER_PREFIX + stains[row - n_genes] for row in rows]


def candidates(dataset: Dataset, recipe: Recipe, siblings: Siblings, scores: GroupScores, row: int) -> list[Candidate]:
    """The siblings, the most probable first. The first two have their markers' values and levels."""
    posterior, cell = cell_posterior(dataset, recipe), scores.cells[[row]]
    tree, levels, part = posterior.tree, posterior.survey.levels, posterior.survey.populations.parts[cell[0]]
    probabilities = posterior.probabilities(cell)[:, 0].astype(float)
    around = tree.paths.T @ posterior.judgement.probabilities[:-1, part]
    values = np.r_[dataset.matrix[cell].toarray()[0], antibodies(dataset)[list(stained(dataset))].to_numpy()[cell[0]]]
    places = sorted(map(tree.names.index, siblings.types), key=lambda place: -probabilities[place])
    parent, is_ruled_out = tree.parents[places[0]], posterior.judgement.is_ruled_out[:, part]

    def marker_values(genes: sp.csr_matrix, *, negative: bool) -> list[MarkerValue]:
        rows = genes.indices[levels.measured[genes.indices, part] > 0]
        return [
            MarkerValue(name, float(np.nan_to_num(values[gene])), float(levels.specific[gene, part]), negative)
            for gene, name in zip(rows, row_names(dataset, rows), strict=True)
        ]

    def candidate(place: int, *, with_markers: bool) -> Candidate:
        chance = float(probabilities[place] / (max(probabilities[parent], 1e-37) if parent >= 0 else 1))
        found = Candidate(tree.names[place], -np.log10(max(1 - chance, 1e-7)), probability=chance)
        if not with_markers:
            return found
        # The markers that count are those of the last type below it that stands alone and holds most of its chance.
        below = np.flatnonzero(tree.paths[:, place] * (2 * probabilities[:-1] >= probabilities[place]))
        source = max(place, *tree.anchors[below])
        return found._replace(
            markers=(
                *marker_values(tree.markers[source], negative=False),
                *marker_values(tree.negative[source], negative=True),
            ),
            through=tree.names[source] if source != place else None,
            silent=tuple(row_names(dataset, tree.defining[place].indices)) if is_ruled_out[place] else (),
            overrules=bool(2 * around[place] < around[places].max()),
        )

    return [candidate(place, with_markers=rank < 2 or is_ruled_out[place]) for rank, place in enumerate(places)]
