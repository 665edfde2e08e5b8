"""Combine selections of cells, say which type one is, and find a cell."""

from collections.abc import Iterator
from typing import Literal

import numpy as np

from roshi_core.model.annotation import Annotation
from roshi_core.model.dataset import Dataset
from roshi_core.support.errors import InputError

Combination = Literal["New", "Add", "Subtract", "Within"]
MOSTLY = 0.8


def combine(selection: np.ndarray | None, cells: np.ndarray, how: Combination) -> np.ndarray | None:
    """The selection after `cells` replace it, join it, leave it or narrow it. None if no cell is left."""
    if selection is not None and how != "New":
        cells = {"Add": selection | cells, "Subtract": selection & ~cells, "Within": selection & cells}[how]
    return cells if cells.any() else None


def find_cell(dataset: Dataset, text: str) -> int:
    """The position of the cell with this name, or else this number, or else the first whose name contains the text."""
    text = text.strip()
    if text in dataset.unique_names:
        return int(dataset.unique_names.get_loc(text))
    number = text.replace(",", "")
    if number.isdecimal() and len(number) < 12 and 1 <= int(number) <= dataset.n_cells:
        return int(number) - 1
    partly = np.flatnonzero(dataset.cell_names.str.contains(text, case=False, regex=False))
    if not len(partly):
        raise InputError(
            f"No cell is called “{text}”. Give a name such as {dataset.cell_names[0]}, "
            f"or a number from 1 to {dataset.n_cells:,}."
        )
    return int(partly[0])


def same_type(annotation: Annotation, cells: np.ndarray) -> str | None:
    """The type whose cells these mostly are, and that has few others."""
    return next((name for name, part in _holders(annotation, cells) if part >= MOSTLY), None)


def holding_type(annotation: Annotation, cells: np.ndarray) -> str | None:
    """The deepest type that holds most of these cells."""
    return next((name for name, _ in _holders(annotation, cells)), None)


def _holders(annotation: Annotation, cells: np.ndarray) -> Iterator[tuple[str, float]]:
    """Each type that holds most of these cells, from the deepest up, and the part of it that they are."""
    counts, panel, size = annotation.counts_in(cells), annotation.recipe.panel, len(annotation.codes[cells])
    for name in filter(panel.is_on, reversed(panel.names)):
        if counts[name] >= max(MOSTLY * size, 1):
            yield name, counts[name] / annotation.subtree_counts[name]
