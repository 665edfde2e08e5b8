"""The part of a migration that needs the data: version 1 named cells by barcode and position, and filtered logs."""

from collections.abc import Sequence

import numpy as np

from roshi_core.model.cell_keys import NOWHERE, is_checked, numbered
from roshi_core.model.dataset import Dataset
from roshi_core.model.recipe import Recipe

LIMITS_DROPPED = (
    "The limits on counts were set on sums of normalised values, which Roshi now turns back into counts where it "
    "can. They were removed: set them again under Open data."
)


def fitted(recipe: Recipe, dataset: Dataset, version: int, files: Sequence[str] | None = None) -> tuple[Recipe, str]:
    """The recipe as it applies to this data, and what the user must be told, if anything.

    `files` are the names of those that it was made on; None if it is known to be this very data.
    """
    names = [key for part in recipe.cell_sets for key in part.cells if not is_checked(key)]
    if names:
        positions = _positions(names, dataset, files)
        keys = iter(dataset.keys_of(positions[positions >= 0]))
        found = zip(names, positions, strict=True)
        recipe = recipe.with_cells_renamed({name: next(keys) if at >= 0 else name + NOWHERE for name, at in found})
    for focus in recipe.foci:
        if (dataset.find_cells(focus.cells) < 0).all():  # It was made on other data.
            recipe = recipe.without_focus(recipe.find_focus(focus.key) or focus)
    filters, kind = recipe.filters, dataset.reading.kind
    if version == 1 and kind != dataset.scale and (filters.min_counts, filters.max_counts) != (None, None):
        return recipe.replace(filters=filters.replace(min_counts=None, max_counts=None)), LIMITS_DROPPED
    return recipe, ""


def _positions(names: list[str], dataset: Dataset, files: Sequence[str] | None) -> np.ndarray:
    own, column = [path.name for path in dataset.source.paths], dataset.reading.sample_column
    if files is None:
        return dataset.find_cells(tuple(names))
    positions = dataset.unique_names.get_indexer(names)
    if column and len(own) == len(set(own)) == dataset.obs[column].nunique() and sorted(own) == sorted(files):
        then = np.array([files.index(name) for name in own])[dataset.sample_codes]
        positions = numbered(dataset.cell_names, then).get_indexer(names)
    # Other samples share a few barcodes by chance, and hardly ever most of them.
    if np.mean(positions >= 0) <= 0.5:
        return np.full(len(names), -1)
    if len(files) > 1 and sorted(own) != sorted(files):  # Nothing says which sample came first.
        return np.where(dataset.cell_names.duplicated(keep=False)[positions], -1, positions)
    return positions
