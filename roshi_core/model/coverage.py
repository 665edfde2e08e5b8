"""Which genes were measured in which cells. A gene that a sample did not measure is no zero there."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np
import pandas as pd

from roshi_core.model.ranked_matrix import RankedMatrix

OverRows = Callable[[Callable[[RankedMatrix, int], Any]], list[Any]]
"""Calls a function on each consecutive part of a matrix, with the position of its first row."""

JUDGED_CELLS = 100
"""Of each group."""
MAX_GROUPS = 200
RUNS = 16
EXPECTED_CELLS = 12
"""A gene counts as lacking if this many of the judged cells should have it, going by the other groups."""
LACKING_SHARE = 0.05
LACKING_PER_FAINT = 2
"""Another type of cell lacks genes too, but shows about as many faintly, from ambient RNA. Padding leaves no trace."""

_STUDY = re.compile(r"(study|data.?set|assay|technology|platform|panel|batch)(.?(id|name))?", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Coverage:
    groups: np.ndarray
    """Per cell: its row of `genes`."""
    genes: np.ndarray
    """Groups by genes: whether the gene was measured."""

    @cached_property
    def by_all(self) -> np.ndarray:
        """True for each gene that was measured in every cell."""
        return np.all(self.genes, axis=0)

    def measured(self, genes: Sequence[int] | np.ndarray, cells: np.ndarray | slice | None = None) -> np.ndarray:
        """Cells by these genes."""
        return self.genes[:, np.asarray(genes, int)][self.groups if cells is None else self.groups[cells]]

    def cells_measuring(self, cells: np.ndarray) -> np.ndarray:
        """Per gene: in how many of these cells it was measured."""
        return np.bincount(self.groups[cells], minlength=len(self.genes)) @ self.genes


def padded_coverage(over_rows: OverRows, shape: tuple[int, int], obs: pd.DataFrame, sample: str | None) -> Coverage:
    """The coverage of one matrix, which may have been joined from studies with zeros for the genes that one lacks."""
    columns = dict.fromkeys(filter(None, [*(name for name in obs if _STUDY.fullmatch(name)), sample]))
    groupings = [pd.factorize(obs[column], use_na_sentinel=False)[0] for column in columns]
    groupings = [groups for groups in groupings if 0 < groups.max(initial=0) < MAX_GROUPS]
    # With no column for them, the studies lie one after the other.
    runs = np.arange(shape[0]) * min(RUNS, shape[0] // JUDGED_CELLS + 1) // max(shape[0], 1)
    members = [[_spread(groups == group) for group in np.unique(groups)] for groups in groupings]
    members.append([np.flatnonzero(runs == run)[:JUDGED_CELLS] for run in np.unique(runs)])
    seen = iter(np.sum(over_rows(partial(_seen, [cells for group in members for cells in group])), axis=0))
    for groups, judged in zip([*groupings, runs], members, strict=True):
        lacking = _lacking(np.array([next(seen) for _ in judged]), list(map(len, judged)))
        if not lacking.any():
            continue
        is_padded = np.any(lacking, axis=1)
        if groups is runs:
            has_none = np.vstack(over_rows(partial(_has_none, lacking[is_padded])))
            patterns, groups = np.unique(has_none, axis=0, return_inverse=True)
            is_padded, groups = np.any(patterns, axis=1), groups.ravel()
        # A padded group measured only the genes that one of its cells has, and perhaps those that no cell has.
        everyone = [np.flatnonzero(groups == group) for group in range(len(is_padded))]
        found = np.any(over_rows(partial(_seen, everyone)), axis=0)
        return Coverage(groups.astype(np.int32), found | ~is_padded[:, None] | ~found.any(axis=0))
    return Coverage(np.zeros(shape[0], np.int32), np.ones((1, shape[1]), bool))


def _spread(mask: np.ndarray) -> np.ndarray:
    cells = np.flatnonzero(mask)
    return cells[:: -(-len(cells) // JUDGED_CELLS)]


def _seen(groups: list[np.ndarray], rows: RankedMatrix, first: int) -> np.ndarray:
    """Groups by genes: how many cells of the group, among these rows, have the gene."""
    here = (cells[(cells >= first) & (cells < first + rows.shape[0])] - first for cells in groups)
    return np.array([rows.gene_sums(cells)[:, 1] for cells in here], np.int64).reshape(len(groups), rows.shape[1])


def _has_none(gene_sets: np.ndarray, rows: RankedMatrix, first: int) -> np.ndarray:
    return rows @ gene_sets.T.astype(np.float32) == 0


def _lacking(seen: np.ndarray, sizes: list[int]) -> np.ndarray:
    """Groups by genes: the common genes that a group lacks, if they are too many to be biology."""
    lacking = np.zeros(seen.shape, bool)
    for group, detected in enumerate(seen):
        others = seen.sum(axis=0) - detected
        expected = others * min(
            detected.sum() / max(others[detected > 0].sum(), 1), sizes[group] / max(others.max(), 1)
        )
        common = expected >= EXPECTED_CELLS
        absent, faint = common & (detected == 0), common & (detected > 0) & (detected < expected / 4)
        if absent.sum() > max(10, LACKING_SHARE * common.sum(), LACKING_PER_FAINT * faint.sum()):
            lacking[group] = absent
    return lacking
