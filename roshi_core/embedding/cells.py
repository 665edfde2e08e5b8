"""Which cells take part in the graph and the map, in which order, and under which name their results are kept."""

import hashlib
from typing import Self

import numpy as np
import pandas as pd
from pydantic import Field

from roshi_core.model.dataset import Dataset
from roshi_core.model.layers import kept_cells
from roshi_core.model.ranked_matrix import RankedMatrix
from roshi_core.model.settings import Filters, NeighbourSettings
from roshi_core.support.errors import InputError

VERSION = 3
"""Raise it with every change to how components, neighbours or maps are computed."""
MAX_BATCHES = 1000
MIN_CELLS_TO_STORE = 5_000
"""Below this, components and neighbours take about a second, and are not worth a file."""


class Subset(Filters):
    """Filters that also leave out all but some cells, which get their own variable genes, neighbours and map."""

    members: bytes = Field(repr=False)
    """A bit per cell."""

    @classmethod
    def of(cls, filters: Filters, cells: np.ndarray) -> Self:
        return cls(**dict(filters), members=np.packbits(cells).tobytes())


def is_embedded(dataset: Dataset, filters: Filters) -> np.ndarray:
    """True for each cell that passes the filters and is not empty."""
    embedded = kept_cells(dataset, filters) & (dataset.genes_per_cell > 0)
    if isinstance(filters, Subset):
        embedded &= np.unpackbits(np.frombuffer(filters.members, np.uint8), count=dataset.n_cells).view(bool)
    return embedded


def embedded_cells(dataset: Dataset, filters: Filters, seed: int) -> np.ndarray:
    """Their positions, shuffled by their names: any leading part is a fair sample, whatever the file's order."""
    cells = np.flatnonzero(is_embedded(dataset, filters))
    lots = pd.util.hash_array(_name_hashes(dataset)[cells] ^ np.uint64(seed % 2**64))
    return cells[np.argsort(lots)]


def batch_codes(dataset: Dataset, settings: NeighbourSettings) -> np.ndarray | None:
    """A number per cell for its batch, or None without batch correction. Cells with no value form one batch."""
    column = settings.batch_column
    if column is None:
        return None
    if column not in dataset.obs:
        raise InputError(
            f"Batches are to be aligned by the column “{column}”, which this data does not have. "
            "Choose another column, or none."
        )
    codes, batches = pd.factorize(dataset.obs[column].astype(str), sort=True)
    if len(batches) > min(MAX_BATCHES, max(2, dataset.n_cells // 3)):
        raise InputError(
            f"The column “{column}” has {len(batches):,} different values for {dataset.n_cells:,} cells, too many to "
            "be batches. Choose a column that names samples or donors."
        )
    return codes


def result_name(
    kind: str,
    dataset: Dataset,
    settings: NeighbourSettings,
    filters: Filters,
    *,
    min_cells: int = MIN_CELLS_TO_STORE,
) -> str | None:
    """A name that changes with everything that a result depends on, or None if the data is too small or too large."""
    if dataset.n_cells < min_cells or not isinstance(dataset.matrix, RankedMatrix):
        return None
    digest = hashlib.sha256(f"{dataset.fingerprint} {dataset.scale} {settings.replace(source='computed')!r}".encode())
    for array in (_name_hashes(dataset), is_embedded(dataset, filters), batch_codes(dataset, settings)):
        digest.update(b"" if array is None else array.tobytes())
    return f"{kind}-v{VERSION}-{digest.hexdigest()[:32]}"


def _name_hashes(dataset: Dataset) -> np.ndarray:
    """Cells of one name differ by their genes, and not by the order of their samples."""

    def build() -> np.ndarray:
        # An export renames cells whose names repeat, and must still give the labels that it was written with.
        names = dataset.cell_names
        for _, original in dataset.obs.filter(regex=r"^roshi\d*_cell$").iloc[:, :1].items():
            names = names.where(original.isna(), original.astype(str).to_numpy(object))
        hashes = pd.util.hash_array(names.to_numpy(object), categorize=False)
        return hashes ^ (dataset.genes_per_cell * names.duplicated(keep=False)).astype(np.uint64)

    return dataset.cache.get(("name_hashes",), build)
