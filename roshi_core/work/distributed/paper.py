"""The paper's method on chunks, with the result of a single run.

The tree is walked once, here. For each group of siblings the workers first sum the genes, which settles the branch's
gene universe, and then score their own cells. The neighbour vote uses one graph over all cells.
"""

import numpy as np
import scipy.sparse as sp

from roshi_core.methods.markers import paper
from roshi_core.methods.markers.engine import walk_tree
from roshi_core.methods.markers.lists import Siblings, sibling_groups
from roshi_core.methods.markers.paper.rank_test import rank_test
from roshi_core.model.annotation import Annotation, GroupScores
from roshi_core.model.dataset import Dataset
from roshi_core.model.ranked_matrix import RankedMatrix
from roshi_core.model.recipe import Recipe
from roshi_core.support.progress import Progress, part_of
from roshi_core.work.distributed.cluster import results, start
from roshi_core.work.distributed.matrix import ChunkedMatrix


def annotate_by_paper(dataset: Dataset, matrix: ChunkedMatrix, recipe: Recipe, progress: Progress) -> Annotation:
    client, groups = matrix.client, sibling_groups(dataset, recipe)
    markers = sorted({gene for siblings in groups.values() for gene in siblings.markers})
    # These stay on the workers, so that no branch reads the files again.
    marker_values = matrix.on_chunks(_marker_values, lambda _: [np.array(markers, int)])

    def score(siblings: Siblings, cells: np.ndarray) -> GroupScores:
        done = list(groups).index(siblings.parent)
        report = part_of(progress, done / len(groups), (done + 1) / len(groups))
        parts = [(values, chunk.rows_of(cells)) for values, chunk in zip(marker_values, matrix.chunks, strict=True)]
        futures = [start(client, RankedMatrix.gene_sums, *part) for part in parts]
        sums = np.sum(results(client, futures, part_of(report, 0, 0.5), "Settling the gene universe"), axis=0)
        lists = paper.expressed_lists(siblings, set(np.flatnonzero(sums[:, 0] > 0)))
        futures = [start(client, rank_test, *part, lists, recipe.min_genes) for part in parts]
        z = np.vstack(results(client, futures, part_of(report, 0.5, 1), "Scoring the cells"))
        return paper.scores_from(siblings, cells, lambda column, asked: z[np.searchsorted(cells, asked), column])

    return walk_tree(dataset, recipe, score)


def _marker_values(chunk: Dataset, markers: np.ndarray) -> RankedMatrix:
    """The chunk's matrix with every other gene left empty."""
    part = chunk.matrix[:, markers]
    return RankedMatrix.of(sp.csr_matrix((part.data, markers[part.indices], part.indptr), chunk.matrix.shape))
