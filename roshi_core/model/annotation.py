"""The result: a label for every cell, and the scores behind it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property

import numpy as np
import pandas as pd

from roshi_core.model.colours import STATUS_COLOURS, free_colour
from roshi_core.model.recipe import Recipe

STATUS_LABELS = tuple(STATUS_COLOURS)
"""`uncertain`, `unknown` and `filtered`: what stands in place of a type."""


LogP = Callable[[int, np.ndarray], np.ndarray]
"""For a type's column and some cells that took the test: the natural log of the type's p-value.

A table of them all for each edit would cost more than the edit."""


class DecidedBy(IntEnum):
    """Who gave a cell its label or, for a filtered cell, why it has none."""

    cell = 0
    neighbours = 1
    manual = 2
    classifier = 3
    copy_number = 4
    doublet_check = 5
    earlier_work = 6
    quality_filter = 7
    manual_doublet = 8
    manual_low_quality = 9


HOW_GIVEN = {
    DecidedBy.manual: "manually",
    DecidedBy.classifier: "by the immune classifier",
    DecidedBy.copy_number: "by the copy-number check",
    DecidedBy.earlier_work: "from a reference",
}
WHY_FILTERED = {
    DecidedBy.quality_filter: "outside the quality filters",
    DecidedBy.doublet_check: "set aside by the doublet check",
    DecidedBy.manual_doublet: "set aside manually as doublets",
    DecidedBy.manual_low_quality: "set aside manually for low quality",
}


@dataclass(frozen=True)
class Diagnostic:
    """Something about the panel that the user should know, in plain text."""

    kind: str
    message: str
    cell_type: str | None = None
    genes: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class GroupScores:
    """The test among one group of sibling types. No threshold of this group has been applied yet."""

    parent: str | None
    types: tuple[str, ...]
    cells: np.ndarray
    """The positions in the dataset of the cells that took the test, ascending."""
    log_p_of: LogP
    best: np.ndarray
    """Per cell: the column of the best type."""
    best_log_p: np.ndarray
    """The log of what the p-value threshold is compared with."""
    second_log_p: np.ndarray
    """That, less the log of what the ratio threshold is compared with."""
    chance: np.ndarray
    """Per cell: the chance that the best type is not wrong, if the parent is right."""
    by_neighbours: np.ndarray
    """Per cell: whether most of the best type's evidence came from its neighbours."""
    rival_must_pass: bool = False
    """The published rule: a close second makes a cell uncertain only if it passes the p-value threshold too."""

    def log_p(self, cells: np.ndarray) -> np.ndarray:
        """Some of `cells` by types."""
        return np.array([self.log_p_of(column, cells) for column in range(len(self.types))]).T


@dataclass(frozen=True, eq=False)
class Annotation:
    recipe: Recipe
    labels: tuple[str, ...]
    """The names of `recipe.tree`, which are the panel's types and the given labels, then `STATUS_LABELS`."""
    codes: np.ndarray
    """Per cell: the position of its label in `labels`, as uint16."""
    decided_by: np.ndarray
    """Per cell: a `DecidedBy`, as uint8."""
    groups: Mapping[str | None, GroupScores]
    """By parent; None is the first level."""
    diagnostics: tuple[Diagnostic, ...] = ()
    given_cells: np.ndarray = field(default_factory=lambda: np.zeros(0, int))
    """The positions of the cells that show one of the recipe's given labels, and not the marker method's."""
    given_confidence: np.ndarray = field(default_factory=lambda: np.zeros(0, np.float32))
    """For each of them: 1 if the user gave the label, or else the giver's own, which is NaN if it has none."""

    @cached_property
    def is_given(self) -> np.ndarray:
        """True for each cell that shows a given label, which no marker or threshold changes."""
        return np.bincount(self.given_cells, minlength=len(self.codes)) > 0

    def path(self, label: str) -> tuple[str, ...]:
        """The label's ancestors from the first level, and itself."""
        return self.recipe.tree.path(label) if label in self.recipe.tree else (label,)

    def ontology_id(self, label: str) -> str:
        """The label's Cell Ontology id, or `unknown`."""
        panel, tree = self.recipe.panel, self.recipe.tree
        in_panel = panel.ontology_id(label) if label in panel else None
        given = (g.ontology_id for g in self.recipe.given_labels if g.label == label and g.ontology_id)
        return in_panel or next(given, tree.ontology_id(label) if label in tree else None) or "unknown"

    @cached_property
    def colours(self) -> dict[str, str]:
        """A colour for each of `labels`, in their order."""
        colours: dict[str, str] = {}
        for label in self.labels:
            chosen = self.recipe.tree[label].colour if label in self.recipe.tree else STATUS_COLOURS.get(label)
            colours[label] = chosen or free_colour(None, set(colours.values()))
        return colours

    @cached_property
    def counts(self) -> dict[str, int]:
        """How many cells have exactly each label."""
        return dict(zip(self.labels, np.bincount(self.codes, minlength=len(self.labels)).tolist(), strict=True))

    @cached_property
    def subtree_counts(self) -> dict[str, int]:
        return self.counts_in(slice(None))

    def counts_in(self, cells: np.ndarray | slice) -> dict[str, int]:
        """How many of these cells have each label or one below it."""
        totals = dict.fromkeys(self.labels, 0)
        for label, count in zip(self.labels, np.bincount(self.codes[cells]).tolist(), strict=False):
            for step in self.path(label):
                totals[step] += count
        return totals

    def cells_of(self, *labels: str) -> np.ndarray:
        """True for each cell with one of these labels or one below it."""
        return np.array([not set(labels).isdisjoint(self.path(label)) for label in self.labels]).take(self.codes)

    def cells_under(self, parent: str | None) -> np.ndarray:
        """True for each cell for which the subtypes of `parent` compete; for None, each that is not filtered."""
        return self.cells_of(parent) if parent else ~self.cells_of("filtered")

    def at_depth(self, depth: int | None = None) -> pd.Categorical:
        """Each cell's label, cut back to at most this level; 1 is the first. The categories are `labels`."""
        position = {label: code for code, label in enumerate(self.labels)}
        cut = np.array([position[self.path(label)[:depth][-1]] for label in self.labels], np.int16)
        return pd.Categorical.from_codes(cut[self.codes], self.labels, validate=False)

    def log_p(self, cell_type: str) -> np.ndarray:
        """Per cell: the natural log of a type's p-value, or NaN where the cell did not take that test."""
        values = np.full(len(self.codes), np.nan)
        group = self.groups.get(self.recipe.panel[cell_type].parent)
        if group and cell_type in group.types:
            values[group.cells] = group.log_p_of(group.types.index(cell_type), group.cells)
        return values

    def score(self, cell_type: str) -> np.ndarray:
        """Per cell: -log10 p."""
        return np.abs(self.log_p(cell_type)) / np.log(10)

    def chances(self, cell_type: str, cells: np.ndarray) -> np.ndarray:
        """For cells that reached this type: the chance that no step on the way to it was wrong."""
        chances = np.ones(len(cells), np.float32)
        for step in self.path(cell_type):
            group = self.groups[self.recipe.panel[step].parent]
            chances *= group.chance[np.searchsorted(group.cells, cells)]
        return chances

    def confidence_at(self, depth: int | None = None) -> np.ndarray:
        """Per cell: the chance that its label, cut back to this level, is not wrong. It is 0 without a type."""
        levels = np.array([0 if label in STATUS_LABELS else len(self.path(label)[:depth]) for label in self.labels])
        levels = levels.astype(np.uint8)[self.codes]
        confidence = (levels > 0).astype(np.float32)
        levels[self.given_cells], confidence[self.given_cells] = 0, self.given_confidence
        for parent, group in self.groups.items():
            counts = levels[group.cells] > (len(self.path(parent)) if parent else 0)
            confidence[group.cells[counts]] *= group.chance[counts]
        return confidence

    @cached_property
    def confidence(self) -> np.ndarray:
        return self.confidence_at()

    @cached_property
    def type_confidence(self) -> dict[str, float]:
        """For each label with cells that markers decided: the mean chance that they are of it, subtypes included."""
        judged = np.flatnonzero(~self.is_given)[:: len(self.codes) // 50_000 + 1]
        codes, paths, means = self.codes[judged], list(map(self.path, self.labels)), {}
        for name in filter(self.subtree_counts.get, self.recipe.panel.names):
            if len(cells := judged[np.take([name in path for path in paths], codes)]):
                means[name] = float(self.chances(name, cells).mean())
        return means

    def candidates(self) -> pd.Categorical:
        """Per cell that is uncertain, or stops at a type for a close call among its subtypes: the best two, as A|B."""
        pairs, codes = [""], np.zeros(len(self.codes), np.int32)
        for parent, group in self.groups.items():
            is_close = group.best_log_p - group.second_log_p > np.log(self.recipe.thresholds(parent).ratio)
            stops = (self.codes[group.cells] == self.labels.index(parent or "uncertain")) & ~self.is_given[group.cells]
            if len(group.types) > 1 and len(cells := group.cells[is_close & stops]):
                best_two, which = np.unique(
                    np.argsort(group.log_p(cells), kind="stable")[:, :2], axis=0, return_inverse=True
                )
                codes[cells] = len(pairs) + which.ravel()
                pairs += [f"{group.types[first]}|{group.types[second]}" for first, second in best_two]
        return pd.Categorical(pairs).take(codes)

    def table(self, *, scores: bool = False) -> pd.DataFrame:
        """A row per cell, with the columns that every export shares."""

        def per_cell(per_label: list[str]) -> pd.Categorical:
            return pd.Categorical(per_label, categories=list(dict.fromkeys(per_label))).take(self.codes)

        columns = {
            "label": per_cell(list(self.labels)),
            "major": per_cell([self.path(label)[0] for label in self.labels]),
            "status": per_cell([label if label in STATUS_LABELS else "assigned" for label in self.labels]),
            "decided_by": pd.Categorical.from_codes(self.decided_by, [way.name for way in DecidedBy]),
            "ontology_id": per_cell([self.ontology_id(label) for label in self.labels]),
            "confidence": self.confidence.astype(float).round(3),
        }
        if scores:
            panel = self.recipe.panel
            columns |= {f"p:{name}": np.exp(self.log_p(name)) for name in panel.names if panel.is_on(name)}
        return pd.DataFrame(columns, copy=False)
