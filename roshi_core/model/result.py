"""What another method found about the cells: the classifier, copy number, clusters, profiles or doublets."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd
from pydantic import Field

from roshi_core.model.annotation import Annotation, DecidedBy
from roshi_core.model.dataset import Dataset
from roshi_core.model.decisions import GivenLabel, SetAside
from roshi_core.model.settings import Filters, NeighbourSettings, Value

RELIED_ON = "relied_on"
"""The array that is true for the cells that had one of the origin's `types`."""
RELABELLED_SHARE = 0.1
"""More than this share of those cells must change to make a result stale. Most edits move a few."""
_SAY_FILTERED = ("_label", "_major", "_status")


class Origin(Value):
    """The settings that a result came from. What is None or empty played no part in it."""

    methods: str
    """How it was made, in sentences for a paper."""
    options: dict[str, Any] = Field(default_factory=dict)
    """The method's own settings, as JSON can hold them."""
    filters: Filters | None = None
    neighbours: NeighbourSettings | None = None
    types: tuple[str, ...] = ()
    """The labels by which it chose cells, such as the normal ones."""
    focus: str | None = None
    """The key of the focus whose cells it describes."""


@dataclass(frozen=True, eq=False)
class Result:
    table: pd.DataFrame
    """A row per cell, with a plain range index. Its columns can colour the map, and reach every export."""
    origin: Origin
    arrays: Mapping[str, np.ndarray] = field(default_factory=dict)
    """Numbers with a row per cell that are saved with the work but not exported, such as probabilities."""
    details: Mapping[str, Any] = field(default_factory=dict)
    """Small findings that are not about single cells, as JSON can hold them."""
    stale: str = ""
    """Why it no longer fits the recipe, as a sentence. Only `as_of` sets it."""

    @property
    def key(self) -> str:
        """Names its settings, so that labels taken from it can be told from those of a run with other ones."""
        return hashlib.sha256(self.origin.model_dump_json().encode()).hexdigest()[:12]

    def is_followed_by(self, decisions: Iterable[GivenLabel | SetAside]) -> bool:
        """False if any of them was taken from a run with other settings."""
        return all(decision.taken_from in (None, self.key) for decision in decisions)

    def as_of(self, annotation: Annotation) -> Result:
        """The result as screens and exports show it. Cells that are filtered now have no values."""
        origin, recipe, changed = self.origin, annotation.recipe, []
        if origin.filters not in (None, recipe.filters):
            changed.append("the filters")
        focus = recipe.find_focus(origin.focus)
        if origin.neighbours not in (None, focus.neighbours(recipe.neighbours) if focus else recipe.neighbours):
            changed.append("the settings for neighbours")
        filtered = annotation.cells_of("filtered")
        if origin.types:
            then, now = self.arrays[RELIED_ON] & ~filtered, annotation.cells_of(*origin.types)
            if "cnv_status" in self.table:  # Taking its own calls as labels does not outdate it.
                now = np.where(annotation.decided_by == DecidedBy.copy_number, then, now)
            if not changed and np.count_nonzero(then != now) > RELABELLED_SHARE * np.count_nonzero(then):
                changed.append("the labels that it used")
        stale = f"{' and '.join(changed).capitalize()} have changed since it was computed." if changed else ""
        if "doublet_status" in self.table:  # It says why cells were set aside, so it keeps their values.
            filtered = annotation.decided_by == DecidedBy.quality_filter
        if (origin.filters == recipe.filters and not recipe.set_aside) or not filtered.any():
            return replace(self, stale=stale) if stale else self
        return replace(self, table=self.table.apply(_without, cells=filtered), stale=stale)


def beside_the_files(dataset: Dataset, name: str) -> str:
    """The name under which a result's column is offered, so that it never hides one of the file's."""
    while name in dataset.obs or name in dataset.other_features:
        name = f"roshi_{name}"
    return name


def _without(column: pd.Series, cells: np.ndarray) -> pd.Series:
    if not str(column.name).endswith(_SAY_FILTERED):
        return column.mask(cells)
    column = column.astype("category")
    return column.cat.set_categories(column.cat.categories.union(["filtered"], sort=False)).mask(cells, "filtered")
