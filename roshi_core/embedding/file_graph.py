"""The neighbour graph that a file brings, and whether it can be believed."""

import numpy as np
import scipy.sparse as sp

from roshi_core.embedding.cells import embedded_cells, is_embedded
from roshi_core.embedding.harmony import unit_rows
from roshi_core.embedding.projection import fit_projection
from roshi_core.model.dataset import Dataset
from roshi_core.model.settings import Filters, NeighbourSettings
from roshi_core.support.sortable import sortable
from roshi_core.support.threads import in_blocks

# This share of the cells must have this many neighbours. Graphs of subsets often fail.
LINKED_SHARE, LEAST_NEIGHBOURS = 0.95, 5
CHECKED_CELLS, COMPARED_CELLS = 1000, 3000
UNLIKE_GAP = 0.45
"""A neighbour is unlike the cell if their cosine is this far below that of the cell with its true neighbours."""
MISLED_SHARE, MOST_MISLED = 0.3, 0.03
"""A cell with 30% unlike neighbours is misled. Random graphs, or those balanced by batch, mislead over 3% of cells."""
LEAST_ORDERED = 0.55
"""The share of cells whose stored distances rise as likeness falls. True ones give 0.6 to 1, and chance gives half."""
_CHECK = NeighbourSettings()


def fault_of_graph(dataset: Dataset, filters: Filters) -> str:
    """What is wrong with the file's graph, to follow “it”, or nothing."""

    def check() -> str:
        graph, embedded = dataset.graph, is_embedded(dataset, filters)
        if graph is None or graph.shape != (dataset.n_cells,) * 2 or not embedded.any():
            return "does not fit these cells"
        table = file_neighbours(dataset, filters, _CHECK.count)
        if (table[embedded, LEAST_NEIGHBOURS - 1] >= 0).mean() < LINKED_SHARE:
            return "leaves too many cells without neighbours"
        return _disagreement(dataset, graph, embedded_cells(dataset, filters, _CHECK.seed), table)

    return dataset.cache.get(("fault of graph", filters), check)


def file_neighbours(dataset: Dataset, filters: Filters, count: int) -> np.ndarray:
    key = ("file neighbours", filters, count)
    return dataset.recent.get(key, lambda: read_graph(dataset.graph, is_embedded(dataset, filters), count))


def read_graph(graph: sp.csr_matrix, embedded: np.ndarray, count: int) -> np.ndarray:
    """Cells by `count` other embedded cells, nearest first and padded with -1."""
    table = np.full((len(embedded), count), -1, np.int32)

    def read(block: slice) -> None:
        starts = graph.indptr[block.start : block.stop + 1]
        cells = np.repeat(np.arange(block.start, block.stop), np.diff(starts))
        others, distances = graph.indices[starts[0] : starts[-1]], graph.data[starts[0] : starts[-1]]
        both_embedded = embedded.take(cells) & embedded.take(others)
        valid = np.flatnonzero(both_embedded & (cells != others) & np.isfinite(distances))
        cells, others, distances = cells.take(valid), others.take(valid), distances.take(valid)
        order = np.argsort((cells << 32) + sortable(distances), kind="stable")
        sizes = np.bincount(cells - block.start)
        rank = np.arange(len(cells)) - np.repeat(sizes.cumsum() - sizes, sizes)
        near = np.flatnonzero(rank < count)
        table[cells.take(near), rank.take(near)] = others.take(order.take(near))

    in_blocks(read, len(embedded))
    return table


def _disagreement(dataset: Dataset, graph: sp.csr_matrix, cells: np.ndarray, table: np.ndarray) -> str:
    """Compare some cells' links with their likeness in principal components. `cells` are in random order."""
    compared, checked = cells[:COMPARED_CELLS], cells[:CHECKED_CELLS]
    links, linked = table[checked], table[checked] >= 0
    needed = np.r_[compared, np.setdiff1d(links[linked], compared)]
    points = unit_rows(fit_projection(dataset, compared, _CHECK).project(dataset, needed))
    row_of = np.zeros(dataset.n_cells, np.intp)
    row_of[needed] = np.arange(len(needed))

    centres, counts = points[: len(checked)], np.maximum(linked.sum(1), 1)
    likeness = np.einsum("cd,cnd->cn", centres, points[row_of[links]])
    # In a sample of the cells, the last true neighbour has a proportionally earlier rank.
    rank = int(np.clip(round(_CHECK.count * len(compared) / len(cells)), 1, len(compared) - 1))
    attainable = -np.partition(-centres @ points[: len(compared)].T, rank)[:, rank, None]
    unlike = (linked & (likeness < attainable - UNLIKE_GAP)).sum(1) / counts
    if (misled := (unlike >= MISLED_SHARE).mean()) > MOST_MISLED:
        return f"joins {misled:.0%} of the cells to others that are unlike them in expression"

    distances = graph[checked[:, None], links.clip(0)].toarray()
    farther = np.where(linked, distances - distances[:, :1], 0)
    less_alike = (likeness * linked).sum(1, keepdims=True) / counts[:, None] - likeness
    if ((farther * less_alike).sum(1) > 0).mean() < LEAST_ORDERED:
        return "holds similarities or other values in place of distances"
    return ""
