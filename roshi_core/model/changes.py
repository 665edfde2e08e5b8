"""Which cells an edit relabelled, and from what to what."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from roshi_core.model.annotation import Annotation
from roshi_core.model.recipe import Recipe
from roshi_core.support.crosstab import pairs_in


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


def label_changes(before: Annotation, after: Annotation) -> Changes:
    """Compare two annotations of one dataset. Giving a type another name changes no cell's label."""
    renamed = _renamed(before.recipe, after.recipe)
    code_after = {label: code for code, label in enumerate(after.labels)}
    same = np.array([code_after.get(renamed.get(label, label), -1) for label in before.labels], np.int32)
    changed = same.take(before.codes) != after.codes
    pairs = pairs_in(*(pd.Categorical.from_codes(own.codes[changed], own.labels) for own in (before, after)))
    moves = (Move(old, new, n) for (old, new), n in pairs.sort_values(ascending=False, kind="stable").items())
    return Changes(changed, tuple(moves))


def _renamed(before: Recipe, after: Recipe) -> dict[str, str]:
    """Old name to new, for a type that has kept its place and its markers, or a manual label that kept its cells."""
    pairs = []
    if len(before.panel.types) == len(after.panel.types):
        types = zip(before.panel.types, after.panel.types, strict=True)
        pairs += [(old.name, new.name) for old, new in types if old.markers == new.markers]
    labels = zip(before.given_labels, after.given_labels, strict=False)
    pairs += [(old.label, new.label) for old, new in labels if old.label != new.label and old.cells == new.cells]
    return {old: new for old, new in pairs if old not in after.tree and new not in before.tree}
