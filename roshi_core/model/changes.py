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
    renamed = _renamed(before.recipe, after.recipe)
    code_after = {label: code for code, label in enumerate(after.labels)}

    def code_if_unchanged(label: str) -> int:
        lineage, *_, name = [renamed.get(step, step) for step in (*before.path(label), label)]
        is_in_place = label in before.recipe.panel or after.path(name)[0] == lineage
        return code_after.get(name, -1) if is_in_place else -1

    changed = np.array(list(map(code_if_unchanged, before.labels)), np.int32).take(before.codes) != after.codes
    pairs = label_pairs(*(Labelling.of_annotation(side).only(changed) for side in (before, after)))
    moves = (Move(old[-1], " › ".join(new) if old[-1] == new[-1] else new[-1], cells) for old, new, cells in pairs)
    return Changes(changed, tuple(moves))


def _renamed(before: Recipe, after: Recipe) -> dict[str, str]:
    """Old name to new, for a type that has kept its place and its markers, or a given label that kept its cells."""
    pairs = []
    if len(before.panel.types) == len(after.panel.types):
        types = zip(before.panel.types, after.panel.types, strict=True)
        pairs += [(old.name, new.name) for old, new in types if old.markers == new.markers]
    labels = zip(before.given_labels, after.given_labels, strict=False)
    pairs += [(old.label, new.label) for old, new in labels if old.label != new.label and old.cells == new.cells]
    return {old: new for old, new in pairs if old not in after.tree and new not in before.tree}
