"""The scROSHI paper's test: take a type off the list, and see what becomes of its cells."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.model.annotation import Annotation
from roshi_core.model.dataset import Dataset
from roshi_core.model.labelling import Labelling, label_changes, label_pairs
from roshi_core.model.recipe import Recipe
from roshi_core.support.progress import Progress, silent

OUTCOMES = ("unknown", "uncertain", "broader type", "another type")
"""A broader type is an ancestor of the cell's old label: less exact, but still right."""


@dataclass(frozen=True, eq=False)
class Removal:
    before: Annotation
    after: Annotation
    cells: np.ndarray
    """True for each cell that had a removed type or one below it."""
    destinations: pd.DataFrame
    """A row per new label of those cells, the most common first: `label`, `outcome`, `cells` and `share`."""
    others_changed: int
    """How many other cells changed label, because their markers are now ranked against fewer genes."""

    def share(self, outcome: str) -> float:
        return float(self.destinations.loc[self.destinations["outcome"] == outcome, "share"].sum())


def remove_types(dataset: Dataset, recipe: Recipe, names: Sequence[str]) -> Removal:
    """Given labels are left out on both sides, and cells that were given another type are not followed."""
    by_markers = recipe.replace(given_labels=())

    def build() -> Removal:
        before = annotate_dataset(dataset, by_markers)
        after = annotate_dataset(dataset, by_markers.with_panel(recipe.panel.without(*names)))
        cells = before.cells_of(*names) & annotate_dataset(dataset, recipe).cells_of(*names)
        others_changed = int(np.count_nonzero(label_changes(before, after).changed & ~before.cells_of(*names)))
        return Removal(before, after, cells, _destinations(before, after, cells), others_changed)

    return dataset.cache.get(("removal", recipe, frozenset(names)), build)


def _destinations(before: Annotation, after: Annotation, cells: np.ndarray) -> pd.DataFrame:
    pairs, rows = label_pairs(*(Labelling.of_annotation(side).only(cells) for side in (before, after))), []
    for old, (*_, new), count in pairs:
        rows.append((new, new if new in OUTCOMES[:2] else "broader type" if new in old else "another type", count))
    table = pd.DataFrame(rows, columns=["label", "outcome", "cells"]).astype({"cells": int})
    table = table.groupby(["label", "outcome"], as_index=False).sum()
    table["share"] = table["cells"] / max(cells.sum(), 1)
    return table.sort_values("cells", ascending=False, kind="stable", ignore_index=True)


def remove_each_type(dataset: Dataset, recipe: Recipe, progress: Progress = silent) -> pd.DataFrame:
    """A row per type that has cells: `type`, `cells`, the share of each of `OUTCOMES`, and `mistaken_for`."""
    counts = annotate_dataset(dataset, recipe.replace(given_labels=())).subtree_counts
    names = [name for name in recipe.panel.names if counts[name]]
    rows = []
    for done, name in enumerate(names):
        progress(done / len(names), f"Removing {name}")
        removal = remove_types(dataset, recipe, [name])
        wrong = removal.destinations.query("outcome == 'another type' and share >= 0.005")["label"]
        rows.append((name, int(removal.cells.sum()), *map(removal.share, OUTCOMES), next(iter(wrong), "")))
    return pd.DataFrame(rows, columns=["type", "cells", *OUTCOMES, "mistaken_for"])
