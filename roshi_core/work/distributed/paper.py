"""The paper's method on chunks, with the result of a single run.

The tree is walked once, here. For each group of siblings the workers first sum the genes, which settles the branch's
gene universe, and then score their own cells. The neighbour vote uses one graph over all cells.
"""

import numpy as np
import scipy.sparse as sp

from roshi_core.embedding.cells import is_embedded
from roshi_core.methods.markers import paper
from roshi_core.methods.markers.engine import walk_tree
from roshi_core.methods.markers.lists import Siblings, sibling_groups
from roshi_core.methods.markers.rank_test import rank_test
from roshi_core.methods.markers.vote import EXACT_BELOW_CELLS
from roshi_core.model.annotation import Annotation, GroupScores
from roshi_core.model.ranked_matrix import RankedMatrix
from roshi_core.model.recipe import Recipe
from roshi_core.support.progress import Progress, part_of
from roshi_core.work.distributed.chunks import Chunk, Genes, read_chunk
from roshi_core.work.distributed.cluster import results, start
from roshi_core.work.distributed.shared import share_neighbours
from roshi_core.work.distributed.survey import Atlas, with_matrix


def annotate_by_paper(atlas: Atlas, recipe: Recipe, progress: Progress) -> Annotation:
    client, outline = atlas.client, atlas.outline
    groups = sibling_groups(outline, recipe)
    markers = sorted({gene for siblings in groups.values() for gene in siblings.markers})
    # These stay on the workers, so that no branch reads the files again.
    marker_values = atlas.on_chunks(_marker_values, lambda _: [np.array(markers, int)])

    share_neighbours(atlas, recipe, part_of(progress, 0, 0.5))
    if is_embedded(outline, recipe.filters).sum() < EXACT_BELOW_CELLS and not outline.matrix.nnz:
        values = results(client, marker_values, part_of(progress, 0.5, 0.6), "Reading the markers")
        outline = with_matrix(outline, RankedMatrix.stacked(values, outline.matrix.shape[1]))

    def score(siblings: Siblings, cells: np.ndarray) -> GroupScores:
        done = list(groups).index(siblings.parent)
        report = part_of(part_of(progress, 0.6, 1), done / len(groups), (done + 1) / len(groups))
        parts = [(values, chunk.own(cells)) for values, chunk in zip(marker_values, atlas.chunks, strict=True)]
        futures = [start(client, _gene_sums, *part) for part in parts]
        sums = np.sum(results(client, futures, part_of(report, 0, 0.5), "Settling the gene universe"), axis=0)
        lists = paper.expressed_lists(siblings, set(np.flatnonzero(sums > 0)))
        futures = [start(client, rank_test, *part, lists, recipe.min_genes) for part in parts]
        log_p = np.vstack(results(client, futures, part_of(report, 0.5, 1), "Scoring the cells"))
        return paper.scores_from(siblings, cells, lambda column, own: log_p[np.searchsorted(cells, own), column])

    return walk_tree(outline, recipe, score)


def _marker_values(chunk: Chunk, genes: Genes, markers: np.ndarray) -> RankedMatrix:
    """The chunk's matrix with every other gene left empty."""
    matrix = read_chunk(chunk, genes).matrix
    part = matrix[:, markers]
    return RankedMatrix.of(sp.csr_matrix((part.data, markers[part.indices], part.indptr), matrix.shape))


def _gene_sums(values: RankedMatrix, cells: np.ndarray) -> np.ndarray:
    return values.gene_sums(cells)[:, 0]
