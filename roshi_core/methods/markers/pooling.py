"""Average any value over each cell's neighbourhood."""

from collections.abc import Sequence
from functools import partial
from itertools import accumulate
from typing import NamedTuple

import numpy as np
import scipy.sparse as sp
from numba import njit
from scipy.sparse.csgraph import reverse_cuthill_mckee

from roshi_core.embedding.cells import is_embedded
from roshi_core.embedding.neighbours import neighbours
from roshi_core.model.dataset import Dataset
from roshi_core.model.settings import Filters, NeighbourSettings
from roshi_core.support.progress import Progress, silent
from roshi_core.support.threads import in_blocks

ROUNDS = 3
"""Neighbours' neighbours fill in the dropouts of shallow cells."""
STRANGER_WEIGHT = 0.12
"""Of a neighbour that does not name the cell in return. A rare type's cells name each other, and then strangers."""
_BLOCK_CELLS = 16_384


class Weights(NamedTuple):
    """For one round. Cells have places in which neighbours lie close, so that the processor's cache holds them."""

    cells: np.ndarray
    """Per place: its cell."""
    places: np.ndarray
    """Per cell: its place."""
    members: np.ndarray
    """Per place: itself, and then its neighbours' places."""
    shares: np.ndarray
    """Each row sums to 1. A filtered cell's is zero."""


def pooling_weights(
    dataset: Dataset, settings: NeighbourSettings, filters: Filters, progress: Progress = silent
) -> Weights:
    def build() -> Weights:
        embedded = is_embedded(dataset, filters)
        if dataset.lacks_zeros:  # Nothing has dropped out that neighbours could fill in.
            return _weights(np.empty((dataset.n_cells, 0), np.int32), embedded)
        # In a tiny dataset everyone would be everyone's neighbour, and all cells would look alike.
        return _weights(neighbours(dataset, settings, filters, progress)[:, : embedded.sum() // 5], embedded)

    return dataset.cache.get(("pooling weights", settings, filters), build)


def pooled(weights: Weights, values: np.ndarray) -> np.ndarray:
    """`values` has a row per cell."""
    matrix, values = _as_matrix(weights.members, weights.shares), values.take(weights.cells, axis=0)
    for _ in range(ROUNDS):
        values = matrix @ values
    return values.take(weights.places, axis=0)


def pooled_three(weights: Weights, columns: Sequence[np.ndarray]) -> np.ndarray:
    """As `pooled` for three columns of float32, which come back as rows. SciPy takes four times as long for so few."""
    count = len(weights.cells)
    values, spare = np.empty((2, count, 3), np.float32)

    def gather(block: slice) -> None:
        for place, column in enumerate(columns):
            values[block, place] = column.take(weights.cells[block])

    def average(block: slice) -> None:
        _average(weights.members[block], weights.shares[block], values.ravel(), spare[block])

    def put_back(block: slice) -> None:
        spare.reshape(3, count)[:, block] = values.take(weights.places[block], axis=0).T

    in_blocks(gather, count, _BLOCK_CELLS)
    for _ in range(ROUNDS):
        in_blocks(average, count, _BLOCK_CELLS)
        values, spare = spare, values
    in_blocks(put_back, count, _BLOCK_CELLS)
    return spare.reshape(3, count)


@njit(nogil=True, cache=True)
def _average(members: np.ndarray, shares: np.ndarray, values: np.ndarray, averages: np.ndarray) -> None:
    for cell in range(len(members)):
        first = second = third = np.float32(0)
        for link in range(members.shape[1]):
            at, share = 3 * np.int64(np.uint32(members[cell, link])), shares[cell, link]
            first += share * values[at]
            second += share * values[at + 1]
            third += share * values[at + 2]
        averages[cell, 0], averages[cell, 1], averages[cell, 2] = first, second, third


def pooled_groups(weights: Weights, groups: np.ndarray, n_groups: int) -> tuple[np.ndarray, np.ndarray]:
    """As `pooled` for a column per group that is 1 in its cells: a row for each cell, and the table of those rows.

    Most cells lie deep within their group, and all of those have the same row.
    """
    rows, pure = groups.take(weights.cells), np.eye(n_groups, dtype=np.float32)
    table = pure
    for _ in range(ROUNDS):
        earlier, rows = rows, np.empty_like(rows)
        parts = in_blocks(partial(_mixed, weights, earlier, table, rows), len(rows), _BLOCK_CELLS)
        for start, before in zip(
            range(0, len(rows), _BLOCK_CELLS), accumulate(map(len, parts), initial=0), strict=False
        ):
            own = rows[start : start + _BLOCK_CELLS]
            own += (own >= n_groups) * np.int32(before)
        table = np.concatenate([pure, *parts])
    return rows.take(weights.places), table


def _mixed(weights: Weights, earlier: np.ndarray, table: np.ndarray, rows: np.ndarray, block: slice) -> np.ndarray:
    members, shares = weights.members[block], weights.shares[block]
    mixed = np.empty((len(members), table.shape[1]), np.float32)
    return mixed[: _mix(members, shares, earlier, table, rows[block], mixed)].copy()


@njit(nogil=True, cache=True)
def _mix(
    members: np.ndarray, shares: np.ndarray, earlier: np.ndarray, table: np.ndarray, rows: np.ndarray, mixed: np.ndarray
) -> int:
    """One round for some cells. Returns how many rows of `mixed` it filled, which are numbered after the pure ones."""
    n_groups, count = table.shape[1], 0
    for cell in range(len(members)):
        own, unlike = earlier[np.uint32(members[cell, 0])], 0
        for link in range(members.shape[1]):
            unlike |= earlier[np.uint32(members[cell, link])] ^ own
        if own < n_groups and not unlike and shares[cell, 0]:
            rows[cell] = own
            continue
        for group in range(n_groups):
            mixed[count, group] = 0
        for link in range(members.shape[1]):
            row, share = np.uint32(earlier[np.uint32(members[cell, link])]), shares[cell, link]
            if row < n_groups:
                mixed[count, row] += share
            else:
                for group in range(n_groups):
                    mixed[count, group] += share * table[row, group]
        rows[cell], count = n_groups + count, count + 1
    return count


def neighbourhood(weights: Weights, cell: int) -> tuple[np.ndarray, np.ndarray]:
    """The cells from which `pooled` takes one cell's value, itself included and ascending, and their shares."""
    cells: np.ndarray = np.array([cell])
    shares: np.ndarray = np.ones(1)
    for _ in range(ROUNDS):
        places = weights.places[cells]
        cells, which = np.unique(weights.cells[weights.members[places]].ravel(), return_inverse=True)
        shares = np.bincount(which, (weights.shares[places] * shares[:, None]).ravel())
    return cells, shares


def _weights(nearest: np.ndarray, embedded: np.ndarray) -> Weights:
    n_cells, count = nearest.shape
    members = np.column_stack([np.arange(n_cells, dtype=np.int32), nearest])
    np.copyto(members, members[:, :1].copy(), where=members < 0)  # A missing neighbour is the cell, with no share.
    shares = np.empty(members.shape, np.float32)
    cells = reverse_cuthill_mckee(_as_matrix(members, shares), symmetric_mode=True)
    places, placed = np.empty_like(cells), np.empty_like(members)
    places[cells] = np.arange(n_cells)

    def weigh(block: slice) -> None:
        own = cells[block]
        near = nearest.take(own, axis=0)
        mutual = np.zeros(near.size, bool)
        mutual[np.flatnonzero(nearest.take(near, axis=0) == own[:, None, None]) // max(count, 1)] = True
        others = np.where(mutual.reshape(near.shape), 1, STRANGER_WEIGHT) * (near >= 0)
        raw = np.column_stack([np.ones(len(near)), others])
        shares[block] = raw / raw.sum(axis=1, keepdims=True) * embedded[own, None]
        placed[block] = places.take(members.take(own, axis=0))

    in_blocks(weigh, n_cells, 2048)
    return Weights(cells, places, placed, shares)


def _as_matrix(members: np.ndarray, shares: np.ndarray) -> sp.csr_matrix:
    count, width = members.shape
    return sp.csr_matrix((shares.ravel(), members.ravel(), np.arange(count + 1) * width), (count, count))
