"""Make a focus, and see the dataset and its labels through one."""

import hashlib
from dataclasses import replace
from itertools import count

import numpy as np

from roshi_core.embedding.cells import Subset, is_embedded
from roshi_core.model.annotation import Annotation, DecidedBy
from roshi_core.model.dataset import Dataset
from roshi_core.model.decisions import MAX_FOCUS_NAME, MIN_FOCUS_CELLS, Focus
from roshi_core.model.layers import found_cells
from roshi_core.model.recipe import Recipe
from roshi_core.model.settings import Filters, NeighbourSettings
from roshi_core.statistics.moments import as_mask
from roshi_core.support.errors import InputError

Scope = tuple[NeighbourSettings, Filters]
"""What components, neighbours and maps are computed from, beside the dataset."""


def focus_of(
    dataset: Dataset,
    recipe: Recipe,
    cells: np.ndarray,
    name: str,
    cell_type: str | None = None,
    outer: Focus | None = None,
) -> Focus:
    """The recipe's focus on these cells, or a new one within `outer`."""
    if (size := np.count_nonzero(cells & is_embedded(dataset, recipe.filters))) < MIN_FOCUS_CELLS:
        raise InputError(f"A focus needs at least {MIN_FOCUS_CELLS} cells that pass the filters, and these are {size}.")
    for focus in recipe.foci:
        if np.array_equal(cells_in(dataset, focus), cells):
            return focus
    taken = {focus.name.casefold() for focus in recipe.foci}
    names = (f"{name[: MAX_FOCUS_NAME - 4]} {number}" if number > 1 else name[:MAX_FOCUS_NAME] for number in count(1))
    keys = dataset.keys_of(cells)
    return Focus(
        key=hashlib.sha256("\n".join(keys).encode()).hexdigest()[:12],
        name=next(name for name in names if name.casefold() not in taken),
        cells=keys,
        within=outer.key if outer else None,
        cell_type=cell_type or (outer.cell_type if outer else None),
        batch_column=(outer or recipe.neighbours).batch_column,
    )


def cells_in(dataset: Dataset, focus: Focus) -> np.ndarray:
    """True for each cell of the focus."""
    key = ("focus", focus.key, len(focus.cells))
    return dataset.cache.get(key, lambda: as_mask(dataset, found_cells(dataset, focus)))


def scope_of(dataset: Dataset, recipe: Recipe, focus: Focus | None) -> Scope:
    if focus is None:
        return recipe.neighbours, recipe.filters
    return focus.neighbours(recipe.neighbours), Subset.of(recipe.filters, cells_in(dataset, focus))


def seen_through(dataset: Dataset, annotation: Annotation, focus: Focus) -> Annotation:
    """The annotation with the cells outside the focus as `filtered`, which counts and statistics pass over."""
    inside = cells_in(dataset, focus)
    codes = np.where(inside, annotation.codes, np.uint16(annotation.labels.index("filtered")))
    shown = inside[annotation.given_cells]
    return replace(
        annotation,
        codes=codes,
        decided_by=np.where(inside, annotation.decided_by, np.uint8(DecidedBy.cell)),
        given_cells=annotation.given_cells[shown],
        given_confidence=annotation.given_confidence[shown],
    )
