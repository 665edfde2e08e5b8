"""The dataset: read-only, and shared by every tab that opens it."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Literal

import numpy as np
import pandas as pd
import scipy.sparse as sp

from roshi_core.knowledge.genes.index import GeneIndex
from roshi_core.model.cell_keys import cell_checks, checked_keys, numbered, positions_of
from roshi_core.model.coverage import Coverage, padded_coverage
from roshi_core.model.ranked_matrix import RankedMatrix
from roshi_core.model.reading import Reading, guess_sample_column
from roshi_core.model.settings import ReadOptions
from roshi_core.support.cache import Cache
from roshi_core.support.errors import InputError
from roshi_core.support.threads import in_blocks
from roshi_core.support.words import few

Scale = Literal["counts", "linear"]

LIBRARY_SIZE = 10_000
CACHE_BYTES, CACHE_BYTES_PER_CELL = 200_000_000, 200
RECENT_BYTES, RECENT_BYTES_PER_CELL = 100_000_000, 200


@dataclass(frozen=True)
class Source:
    """Enough to read the same dataset again."""

    paths: tuple[Path, ...] = ()
    """One path per sample. Empty for data that came from memory."""
    options: ReadOptions = field(default_factory=ReadOptions)
    metadata: tuple[Path, ...] = ()
    """Tables with a row per cell or per sample, joined in this order."""

    def absolute(self) -> Source:
        return Source(tuple(map(Path.absolute, self.paths)), self.options, tuple(map(Path.absolute, self.metadata)))


@dataclass(frozen=True, eq=False)
class Dataset:
    name: str
    matrix: RankedMatrix
    """Cells by RNA genes, never logs and never centred. A SciPy matrix without stored zeros is turned into one."""
    scale: Scale
    """`counts` also where they were recovered from normalised values. `reading` says what the file holds."""
    cell_names: pd.Index
    """As in the file, so they may repeat."""
    genes: GeneIndex
    obs: pd.DataFrame
    """The file's columns about cells, in the matrix's order, with a plain range index."""
    embeddings: Mapping[str, np.ndarray] = field(default_factory=dict)
    """The file's own coordinates by name, cells by two or more dimensions."""
    graph: sp.csr_matrix | None = None
    """The file's own distances from each cell to its neighbours."""
    other_features: pd.DataFrame = field(default_factory=pd.DataFrame)
    """Antibodies and other features that are not RNA, a column each."""
    source: Source = field(default_factory=Source)
    reading: Reading = field(default_factory=Reading)
    """What was found in the files, and what was chosen."""
    listed_genes: np.ndarray | None = None
    """Joined files by genes: whether the file lists the gene. None if all list the same."""

    def __post_init__(self) -> None:
        if sp.issparse(self.matrix):
            object.__setattr__(self, "matrix", RankedMatrix.of(self.matrix))

    @property
    def n_cells(self) -> int:
        return int(self.matrix.shape[0])

    def column(self, name: str) -> pd.Series:
        """The column of `obs` that the user named."""
        if name not in self.obs:
            known = few(map(str, self.obs), 30) or "none"
            raise InputError(f"“{self.name}” has no column “{name}”. Its columns are: {known}.")
        return self.obs[name]

    def subset(self, cells: np.ndarray) -> Dataset:
        """The cells at these positions, with their columns, antibodies and coordinates, and with caches of their own.

        The file's graph is left out, since its neighbours may be.
        """
        part = replace(
            self,
            matrix=self.matrix.part(cells),
            cell_names=self.cell_names[cells],
            obs=self.obs.iloc[cells].reset_index(drop=True),
            other_features=self.other_features.reindex(cells).reset_index(drop=True),
            embeddings={name: coordinates[cells] for name, coordinates in self.embeddings.items()},
            graph=None,
        )
        # Fewer cells could lead to other guesses.
        coverage = replace(self.coverage, groups=self.coverage.groups[cells])
        vars(part).update(sample_column=self.sample_column, coverage=coverage)
        return part

    @cached_property
    def cache(self) -> Cache:
        """Holds whatever is derived from this dataset. Start each key with a word for the kind of thing."""
        return Cache(CACHE_BYTES + CACHE_BYTES_PER_CELL * self.n_cells)

    @cached_property
    def recent(self) -> Cache:
        """For what edits leave behind and is quick to make again, so that it pushes no slow work out of `cache`."""
        return Cache(RECENT_BYTES + RECENT_BYTES_PER_CELL * self.n_cells)

    @cached_property
    def sample_column(self) -> str | None:
        """The column of `obs` that names each cell's sample: that of the joined files, or the likeliest one."""
        return self.reading.sample_column or guess_sample_column(self.obs)

    @cached_property
    def sample_codes(self) -> np.ndarray:
        """Per cell: the number of its sample, from 0. Cells whose sample is not named are one more sample."""
        if self.sample_column is None:
            return np.zeros(self.n_cells, np.int32)
        return pd.factorize(self.obs[self.sample_column], use_na_sentinel=False)[0].astype(np.int32)

    @cached_property
    def coverage(self) -> Coverage:
        """Which genes were measured in which cells. The matrix has zeros for the others."""
        if self.listed_genes is not None:
            return Coverage(self.obs[self.reading.sample_column].cat.codes.to_numpy(), self.listed_genes)
        return padded_coverage(self.matrix.over_rows, self.matrix.shape, self.obs, self.sample_column)

    @cached_property
    def unique_names(self) -> pd.Index:
        """The cell names, with `#2`, `#3` ... after repeats. They hold for these files in this order only."""
        return numbered(self.cell_names)

    @cached_property
    def cell_checks(self) -> np.ndarray:
        return cell_checks(self.matrix, self.genes.current_symbols)

    @cached_property
    def _keys(self) -> pd.Index:
        return checked_keys(self.cell_names, self.cell_checks, self.sample_codes)

    def keys_of(self, cells: np.ndarray | slice | Sequence[int]) -> tuple[str, ...]:
        """How a recipe names these cells. The keys find them in any file that has them, and no other sample's."""
        return tuple(self._keys[cells if isinstance(cells, slice) else np.asarray(cells)])

    def find_cells(self, keys: tuple[str, ...]) -> np.ndarray:
        """The position of each cell, or -1 for one that this data lacks. A name alone is taken at its word."""
        return self.cache.get(("cell positions", keys), lambda: positions_of(keys, self._keys, self.unique_names))

    @cached_property
    def fingerprint(self) -> str:
        """Names the matrix's content, for caches on disk."""
        pieces = [piece for array in self.matrix.runs for piece in np.array_split(np.ascontiguousarray(array), 8)]
        digests = in_blocks(lambda block: hashlib.sha256(pieces[block.start].data).digest(), len(pieces), 1)
        return hashlib.sha256(repr((self.matrix.shape, digests)).encode()).hexdigest()[:32]

    @cached_property
    def genes_per_cell(self) -> np.ndarray:
        return np.diff(self.matrix.runs.starts).astype(np.int32)

    @cached_property
    def totals(self) -> np.ndarray:
        """Each cell's sum of values."""
        return self.matrix.cell_sums()

    def log_expression(
        self, cells: np.ndarray | slice | None = None, genes: Sequence[int] | np.ndarray | None = None
    ) -> sp.csr_matrix:
        """A new matrix of log(1 + counts per 10,000) for some cells and genes."""
        cells = slice(None) if cells is None else cells
        part = self.matrix[cells] if genes is None else self.matrix[cells, genes]
        np.maximum(part.data, 0, out=part.data)
        totals = self.totals[cells]
        factors = (LIBRARY_SIZE / np.where(totals > 0, totals, 1)).astype(np.float32)
        part.data = np.log1p(part.data * np.repeat(factors, np.diff(part.indptr)))
        return part
