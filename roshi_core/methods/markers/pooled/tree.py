"""A panel as matrices: which genes each type lists, and how the types lie in their tree."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import scipy.sparse as sp

from roshi_core.methods.markers.lists import match_markers
from roshi_core.methods.markers.pooled.numbers import DECISIVE, SUPPORTING_RANK
from roshi_core.model.antibodies import stained
from roshi_core.model.dataset import Dataset
from roshi_core.model.panel import CellType, Panel


@dataclass(frozen=True, eq=False)
class Tree:
    """The types that are switched on. Gene tables are types by the rows of `Levels`, and the others types by types."""

    types: tuple[CellType, ...]
    parents: np.ndarray
    """Per type: its parent's position, or -1."""
    markers: sp.csr_matrix
    """How many times each marker counts."""
    listed: sp.csr_matrix
    """The weights of the markers and the supporting markers."""
    negative: sp.csr_matrix
    defining: sp.csr_matrix
    is_defined: np.ndarray
    """Per type: whether the data has all its defining markers. One is enough, so a lacking one excuses the others."""

    @cached_property
    def names(self) -> list[str]:
        return [cell_type.name for cell_type in self.types]

    @cached_property
    def paths(self) -> np.ndarray:
        """1 for the type itself and for each above it."""
        paths = np.eye(len(self.types), dtype=np.float32)
        for place, parent in enumerate(self.parents):
            paths[place] += paths[parent] * (parent >= 0)
        return paths

    @cached_property
    def has_genes(self) -> np.ndarray:
        return np.diff(self.listed.indptr) > 0

    @cached_property
    def leads_to_genes(self) -> np.ndarray:
        """Whether the type has a gene in the data, or a type below it has."""
        return self.has_genes @ self.paths > 0

    @cached_property
    def has_example(self) -> np.ndarray:
        return np.array([cell_type.example is not None for cell_type in self.types], bool)

    @cached_property
    def is_uncommon(self) -> np.ndarray:
        return np.array([cell_type.uncommon for cell_type in self.types], bool)

    @cached_property
    def anchors(self) -> np.ndarray:
        """Per type: the last one on its path whose markers need no parent's. A parent without any cannot be needed."""
        anchors, has_markers = np.arange(len(self.types)), np.diff(self.markers.indptr) > 0
        for place, parent in enumerate(self.parents):
            if parent >= 0 and has_markers[anchors[parent]] and not self.types[place].stands_alone:
                anchors[place] = anchors[parent]
        return anchors

    @cached_property
    def is_step(self) -> np.ndarray:
        """True for each type that is no anchor: its markers only tell it from its siblings."""
        return self.anchors != np.arange(len(self.types))

    @cached_property
    def needs(self) -> np.ndarray:
        """The part of `paths` from the anchor on."""
        return self.paths * (self.anchors[:, None] == self.anchors)

    @cached_property
    def lineages(self) -> np.ndarray:
        """Per type: the first one on its path that has markers, or else itself."""
        has_markers = self.paths * (np.diff(self.markers.indptr) > 0)
        return np.where(has_markers.any(axis=1), has_markers.argmax(axis=1), np.arange(len(self.types)))

    @cached_property
    def is_subtype(self) -> np.ndarray:
        """True for each type below its lineage."""
        return self.lineages != np.arange(len(self.types))

    def best_below(self, values: np.ndarray, through: np.ndarray) -> np.ndarray:
        """Types by anything: the highest of a type's own values and those that the types of this mask pass upwards."""
        best = values.copy()
        for place in np.flatnonzero(through & (self.parents >= 0))[::-1]:
            np.maximum(best[self.parents[place]], best[place], out=best[self.parents[place]])
        return best


def tree_of(dataset: Dataset, panel: Panel) -> Tree:
    def build() -> Tree:
        types = tuple(cell_type for cell_type in panel.types if panel.is_on(cell_type.name))
        places = {cell_type.name: place for place, cell_type in enumerate(types)}
        width = dataset.matrix.shape[1] + len(stained(dataset))
        known: dict[CellType, tuple[dict[int, float], ...]] = dataset.cache.get(("rows of types",), dict)
        rows = [known.get(t) or known.setdefault(t, _rows(dataset, t)) for t in types]
        markers, listed, negative, defining = (_table([lists[kind] for lists in rows], width) for kind in range(4))
        is_defined = np.array([bool(found := rows_of(dataset, _defining(t))) and None not in found for t in types])
        parents = np.array([places.get(cell_type.parent or "", -1) for cell_type in types], np.int64)
        return Tree(types, parents, markers, listed, negative, defining, is_defined)

    return dataset.recent.get(("tree", panel), build)


def rows_of(dataset: Dataset, markers: Iterable[str]) -> list[int | None]:
    """For each marker: its row of `Levels`, or None if the data lacks it."""
    stains = {name: dataset.matrix.shape[1] + place for place, name in enumerate(stained(dataset))}
    matches = match_markers(dataset, tuple(markers), "pooled")
    return [stains.get(match.antibody) if match.antibody else match.column for match in matches]


def _rows(dataset: Dataset, cell_type: CellType) -> tuple[dict[int, float], ...]:
    def counted(markers: Iterable[str]) -> dict[int, float]:
        found = (row for row in rows_of(dataset, markers) if row is not None)
        return {row: DECISIVE if row >= dataset.matrix.shape[1] else 1 for row in found}

    defining = counted(_defining(cell_type))
    markers = counted(cell_type.markers) | dict.fromkeys(defining, DECISIVE)
    negative = {row: count for row, count in counted(cell_type.negative_markers).items() if row not in markers}
    supporting = {
        row: SUPPORTING_RANK / (SUPPORTING_RANK + rank)
        for rank, row in enumerate(rows_of(dataset, cell_type.supporting_markers))
        if row is not None and row not in negative
    }
    return markers, supporting | dict.fromkeys(markers, 1.0), negative, defining


def _defining(cell_type: CellType) -> list[str]:
    return [gene for gene in cell_type.defining_markers if gene in cell_type.markers]


def _table(rows: list[dict[int, float]], width: int) -> sp.csr_matrix:
    columns = np.array([column for row in rows for column in row], np.int32)
    values = np.array([value for row in rows for value in row.values()], np.float32)
    return sp.csr_matrix((values, columns, np.cumsum([0, *map(len, rows)])), (len(rows), width))
