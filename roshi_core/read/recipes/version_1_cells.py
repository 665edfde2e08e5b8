"""The part of a migration that needs the data: version 1 named cells by barcode and position."""

from collections.abc import Sequence

import numpy as np

from roshi_core.model.cell_keys import NOWHERE, is_checked, numbered
from roshi_core.model.dataset import Dataset
from roshi_core.model.recipe import Recipe


def with_checked_keys(recipe: Recipe, dataset: Dataset, files: Sequence[str] | None = None) -> Recipe:
    """The recipe with each cell that it names by barcode alone under its key.

    `files` are the names of those that it was made on; None if it is known to be this very data.
    """
    names = [key for part in recipe.cell_sets for key in part.cells if not is_checked(key)]
    if not names:
        return recipe
    positions = _positions(names, dataset, files)
    keys = iter(dataset.keys_of(positions[positions >= 0]))
    found = zip(names, positions, strict=True)
    return recipe.with_cells_renamed({name: next(keys) if at >= 0 else name + NOWHERE for name, at in found})


def counts_have_changed(dataset: Dataset, version: int) -> bool:
    """Version 1 filtered on sums of normalised values, which are now turned back into counts where they can be."""
    return version == 1 and dataset.reading.kind != dataset.scale


def _positions(names: list[str], dataset: Dataset, files: Sequence[str] | None) -> np.ndarray:
    opened, column = [path.name for path in dataset.source.paths], dataset.reading.sample_column
    if files is None:
        return dataset.find_cells(tuple(names))
    positions = dataset.unique_names.get_indexer(names)
    if column and len(opened) == len(set(opened)) == dataset.obs[column].nunique() and sorted(opened) == sorted(files):
        then = np.array([files.index(name) for name in opened])[dataset.sample_codes]
        positions = numbered(dataset.cell_names, then).get_indexer(names)
    # Other samples share a few barcodes by chance, and hardly ever most of them.
    if np.mean(positions >= 0) <= 0.5:
        return np.full(len(names), -1)
    if len(files) > 1 and sorted(opened) != sorted(files):  # Nothing says which sample came first.
        return np.where(dataset.cell_names.duplicated(keep=False)[positions], -1, positions)
    return positions
