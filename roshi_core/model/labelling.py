"""Two labellings of the same cells, side by side: for their agreement, and for what an edit has changed."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from roshi_core.model.annotation import Annotation, DecidedBy
from roshi_core.model.recipe import Recipe

TypePath = tuple[str, ...]
"""The names from the first level down to a label. Empty for a cell without one."""


@dataclass(frozen=True, eq=False)
class Labelling:
    paths: tuple[TypePath, ...]
    """Tables list their types in this order. A path may occur more than once."""
    codes: np.ndarray
    """Per cell: the position of its path."""

    @classmethod
    def of(cls, labels: Iterable[object], path_of: Callable[[str], TypePath]) -> Labelling:
        """From a label per cell. `path_of` is called once per distinct label; missing values get the empty path."""
        values = pd.Categorical(labels)
        paths = (*(tuple(path_of(str(label))) for label in values.categories), ())
        return cls(paths, values.codes.astype(np.int32) % len(paths))

    @classmethod
    def of_annotation(cls, annotation: Annotation) -> Labelling:
        return cls(tuple(map(annotation.path, annotation.labels)), annotation.codes)

    def only(self, cells: np.ndarray) -> Labelling:
        return Labelling(self.paths, self.codes[cells])


class LabelPair(NamedTuple):
    first: TypePath
    second: TypePath
    cells: int


def label_pairs(first: Labelling, second: Labelling) -> list[LabelPair]:
    """Each pair of labels that some cells have, the commonest first."""
    width = len(second.paths)
    counts = np.bincount(first.codes.astype(np.intp) * width + second.codes)
    pairs = sorted(np.flatnonzero(counts), key=lambda pair: -counts[pair])
    return [LabelPair(first.paths[pair // width], second.paths[pair % width], int(counts[pair])) for pair in pairs]


class Move(NamedTuple):
    before: str
    after: str
    cells: int


@dataclass(frozen=True, eq=False)
class Changes:
    changed: np.ndarray
    """True for each cell with another label than before."""
    moves: tuple[Move, ...]
    """The largest first."""

    @property
    def count(self) -> int:
        return sum(move.cells for move in self.moves)

    @property
    def headline(self) -> str:
        return f"{self.count:,} cell{'s' * (self.count > 1)} changed label" if self.count else "No cell changed label"


def replaced_labels(annotation: Annotation, cells: np.ndarray) -> dict[str, int]:
    """How many of these cells would lose each of the user's own labels, if they got a label or were set aside."""
    codes = annotation.codes[cells & (annotation.decided_by == DecidedBy.manual)]
    counts = zip(annotation.labels, np.bincount(codes, minlength=len(annotation.labels)).tolist(), strict=True)
    return {name: count for name, count in counts if count}


def label_changes(before: Annotation, after: Annotation) -> Changes:
    """Compare two annotations of one dataset. Giving a type another name changes no cell's label.

    A cell whose given label now lies in another lineage has changed, although the name is the same.
    """
    renamed = renamed_types(before.recipe, after.recipe)
    code_after = {label: code for code, label in enumerate(after.labels)}

    def code_if_unchanged(label: str) -> int:
        lineage, *_, name = [renamed.get(step, step) for step in (*before.path(label), label)]
        is_in_place = label in before.recipe.panel or after.path(name)[0] == lineage
        return code_after.get(name, -1) if is_in_place else -1

    changed = np.array(list(map(code_if_unchanged, before.labels)), np.int32).take(before.codes) != after.codes
    pairs = label_pairs(*(Labelling.of_annotation(side).only(changed) for side in (before, after)))
    moves = (Move(old[-1], " › ".join(new) if old[-1] == new[-1] else new[-1], cells) for old, new, cells in pairs)
    return Changes(changed, tuple(moves))


def renamed_types(before: Recipe, after: Recipe) -> dict[str, str]:
    """Old name to new, where a name has gone and another has come with the same markers, or for the same cells."""

    def only_in(recipe: Recipe, other: Recipe) -> dict[object, str]:
        marks: list[tuple[object, str]] = [(given.cells, given.label) for given in recipe.given_labels]
        marks += [(cell_type.markers or cell_type.colour, cell_type.name) for cell_type in recipe.panel.types]
        return {mark: name for mark, name in marks if mark and name not in other.tree}

    old, new = only_in(before, after), only_in(after, before)
    old_by_new = {new[mark]: name for mark, name in old.items() if mark in new}
    return {name: new_name for new_name, name in old_by_new.items()}
