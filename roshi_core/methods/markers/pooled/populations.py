"""The dataset's populations: groups of like cells on the neighbour graph. No panel has a say in them."""

from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp

from roshi_core.embedding.cells import embedded_cells
from roshi_core.embedding.communities import communities, membership, merged
from roshi_core.embedding.neighbours import neighbours
from roshi_core.methods.markers.pooled.numbers import FINE_RESOLUTION, ONE_WAY_LINK, RESOLUTION, TRACE, UNSTAINED
from roshi_core.model.antibodies import antibodies, stained
from roshi_core.model.dataset import Dataset
from roshi_core.model.settings import Filters, NeighbourSettings
from roshi_core.support.progress import Progress, silent
from roshi_core.support.threads import each_in_parallel, in_blocks

MOST_PARTS = 1000
"""A bound on memory. Only a graph that falls into dust has more, and its smallest pieces are then taken together."""


@dataclass(frozen=True, eq=False)
class Populations:
    codes: np.ndarray
    """Per cell: its population, from 0 for the largest. Filtered and empty cells have -1."""
    parts: np.ndarray
    """The same for the finer groups of which the populations are made."""
    population_of_part: np.ndarray
    shares: sp.csr_matrix
    """Cells by parts: how much of the cell's neighbourhood lies in each. A row sums to 1, or is empty."""


def find_populations(
    dataset: Dataset, settings: NeighbourSettings, filters: Filters, progress: Progress = silent
) -> Populations:
    def build() -> Populations:
        cells = embedded_cells(dataset, filters, settings.seed)
        if not len(cells):
            nowhere = np.full(dataset.n_cells, -1, np.int32)
            return Populations(nowhere, nowhere, nowhere[:0], sp.csr_matrix((dataset.n_cells, 0), dtype=np.float32))
        links = _links(dataset, neighbours(dataset, settings, filters, progress), cells)
        progress(1, "Finding populations")
        graph = sp.csr_matrix(links + links.T)
        parts = np.minimum(_by_size(communities(graph, FINE_RESOLUTION)), MOST_PARTS - 1)
        codes = _by_size(communities(merged(graph, parts), RESOLUTION)[parts])
        # A part that stayed apart though so small is no piece of its population: modularity cannot see that.
        is_apart = np.bincount(parts)[parts] < TRACE * np.bincount(codes)[codes]
        codes = _by_size(np.where(is_apart, len(cells) + parts, codes))
        links = _with_islands_split(dataset, settings, cells, links, parts, codes)
        parts, codes = _by_size(parts), _by_size(codes)
        # A rare population's cells must name others for want of their own kind.
        starts = np.repeat(codes, np.diff(links.indptr))
        links.data[(starts != codes[links.indices]) & (np.bincount(codes) < TRACE * len(cells))[starts]] *= ONE_WAY_LINK
        places = np.full(dataset.n_cells, len(cells))
        places[cells] = np.arange(len(cells))
        return Populations(
            np.append(codes, np.int32(-1))[places],
            np.append(parts, np.int32(-1))[places],
            codes[np.unique(parts, return_index=True)[1]],
            sp.vstack([*_neighbourhood_shares(links, parts), sp.csr_matrix((1, parts.max() + 1), dtype="f")])[places],
        )

    return dataset.cache.get(("populations", settings, filters), build)


def split_cells(dataset: Dataset, settings: NeighbourSettings, filters: Filters, cells: np.ndarray) -> np.ndarray:
    """Per cell of the dataset: its group among those into which the cells of this mask fall, or else -1."""
    ordered, codes = embedded_cells(dataset, filters, settings.seed), np.full(dataset.n_cells, -1, np.int32)
    if len(ordered := ordered[cells[ordered]]):
        links = _links(dataset, neighbours(dataset, settings, filters), ordered)
        codes[ordered] = _by_size(communities(sp.csr_matrix(links + links.T), RESOLUTION / 2))
    return codes


def antibody_levels(dataset: Dataset) -> np.ndarray:
    """Cells by the `stained` antibodies: 0 if unstained, 1 at the peak, and NaN if not measured."""

    def build() -> np.ndarray:
        background, peak = np.reshape(list(stained(dataset).values()), (-1, 2)).T
        values = antibodies(dataset)[list(stained(dataset))].to_numpy(np.float32) - background - UNSTAINED
        return np.clip(values / (peak - background - UNSTAINED), 0, 1).astype(np.float32)

    return dataset.cache.get(("antibody levels",), build)


def _with_islands_split(
    dataset: Dataset,
    settings: NeighbourSettings,
    cells: np.ndarray,
    links: sp.csr_matrix,
    parts: np.ndarray,
    codes: np.ndarray,
) -> sp.csr_matrix:
    """The whole dataset's axes may not tell rare types apart, so each rare population of one part gets its own.

    It changes `parts` and `codes`, and gives the links with the islands' own in place.
    """
    sizes = np.bincount(codes)[codes]
    is_island = (np.bincount(parts)[parts] == sizes) & (sizes >= 2 * settings.count) & (sizes < TRACE * len(codes))
    if not len(islands := np.flatnonzero(is_island)):
        return links
    rare, found, new = dataset.subset(cells[islands]), codes[islands], []

    def links_within(code: int) -> sp.coo_matrix:
        alone = rare.subset(np.flatnonzero(found == code))
        nearest = neighbours(alone, settings.replace(batch_column=None, source="computed"), Filters())
        return _links(alone, nearest, np.arange(alone.n_cells)).tocoo()

    for code, among in zip(np.unique(found), each_in_parallel(links_within, np.unique(found).tolist()), strict=True):
        places = islands[found == code]
        parts[places] = codes[places] = (
            max(parts.max(), codes.max()) + 1 + communities(sp.csr_matrix(among + among.T), RESOLUTION / 2)
        )
        new.append(sp.coo_matrix((among.data, (places[among.row], places[among.col])), links.shape))
    return sp.csr_matrix(sp.diags((~is_island).astype(np.float32)) @ links + sum(new))


def _links(dataset: Dataset, nearest: np.ndarray, cells: np.ndarray) -> sp.csr_matrix:
    """These cells by these cells, in the order given, which does not depend on the file's.

    Neighbours whose antibodies differ have a weak link, so that proteins can part cells that the genes cannot.
    """
    places = np.full(len(nearest) + 1, -1, np.int32)
    places[cells] = np.arange(len(cells))
    # In a tiny dataset everyone would be everyone's neighbour.
    nearest = places[nearest[cells, : len(cells) // 5]]
    (weights, gaps), stains = np.zeros((2, *nearest.shape), np.float32), antibody_levels(dataset)[cells]

    def weigh(block: slice) -> None:
        is_mutual = (nearest.take(nearest[block], axis=0) == np.arange(block.start, block.stop)[:, None, None]).any(2)
        weights[block] = np.where(is_mutual, 1, ONE_WAY_LINK)
        gaps[block] = np.nansum((stains[nearest[block]] - stains[block, None]) ** 2, axis=2)

    in_blocks(weigh, len(cells), 2048)
    found = nearest >= 0
    weights *= np.maximum(np.exp(-gaps / (gaps[found].sum(dtype=float) / (found.sum() + 1) + TRACE)), TRACE)
    return sp.csr_matrix((weights[found], nearest[found], np.r_[0, found.sum(axis=1).cumsum()]), (len(cells),) * 2)


def _neighbourhood_shares(links: sp.csr_matrix, parts: np.ndarray) -> list[sp.csr_matrix]:
    """Two steps along the links, in blocks of cells."""
    walk = _rows_of_sum_one(sp.csr_matrix(links + sp.eye(len(parts), dtype=np.float32)))
    near = walk @ membership(parts)

    def second_step(block: slice) -> sp.csr_matrix:
        shares = walk[block] @ near
        shares.data[shares.data < TRACE] = 0
        shares.eliminate_zeros()
        return _rows_of_sum_one(shares)

    return in_blocks(second_step, len(parts))


def _rows_of_sum_one(matrix: sp.csr_matrix) -> sp.csr_matrix:
    matrix.data /= np.repeat(matrix.sum(axis=1).A1, np.diff(matrix.indptr))
    return matrix


def _by_size(groups: np.ndarray) -> np.ndarray:
    return np.argsort(np.argsort(-np.bincount(groups), kind="stable")).astype(np.int32)[groups]
