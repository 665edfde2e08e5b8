"""What an action does to the labels: which of the user's own it would replace, and which cells it has changed."""

from dataclasses import dataclass

import numpy as np

from roshi_core.model.annotation import Annotation, DecidedBy
from roshi_core.model.labelling import Labelling, label_pairs
from roshi_core.model.recipe import Recipe


@dataclass(frozen=True)
class Move:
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


def replaced_labels(annotation: Annotation, cells: np.ndarray, label: str | None = None) -> dict[str, int]:
    """How many of these cells would lose each of the user's own labels, if they got `label` or were set aside."""
    codes = annotation.codes[cells & (annotation.decided_by == DecidedBy.manual)]
    counts = zip(annotation.labels, np.bincount(codes, minlength=len(annotation.labels)).tolist(), strict=True)
    return {name: count for name, count in counts if count and name != (label and annotation.recipe.spelling_of(label))}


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
