"""Classify a dataset, and turn the probabilities into a label for every cell."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Literal

import numpy as np
import pandas as pd
from pydantic import Field

from roshi_core.embedding.neighbours import neighbours
from roshi_core.methods.immclassifier import sorted_samples
from roshi_core.methods.immclassifier.decide import largest_entropy_gain, most_probable_path
from roshi_core.methods.immclassifier.expression import Expression
from roshi_core.methods.immclassifier.features import shares_enough
from roshi_core.methods.immclassifier.likeness import LIKENESS_AGAINST_MARKERS, broad_types, unlike_references
from roshi_core.methods.immclassifier.model import reachable
from roshi_core.methods.immclassifier.model_store import model_for
from roshi_core.methods.immclassifier.predict import Prediction, predict_cells
from roshi_core.methods.immclassifier.reference import Reference
from roshi_core.methods.immclassifier.tree import NAMES, PARENTS, TERMS, TREE, path
from roshi_core.model.annotation import STATUS_LABELS, Annotation, DecidedBy
from roshi_core.model.colours import STATUS_COLOURS
from roshi_core.model.dataset import Dataset
from roshi_core.model.result import RELIED_ON, Origin, Result
from roshi_core.model.settings import Value
from roshi_core.support.progress import Progress, part_of, silent

Rule = Literal["path", "paper"]
LABELS = (*NAMES, *STATUS_LABELS)
COLOURS = {node.name: node.colour or "" for node in TREE.types} | STATUS_COLOURS
REASONS = {
    "filtered": "filtered",
    "no genes": "unknown",
    "not immune by its markers": "unknown",
    "unlike the references": "unknown",
    "lineage uncertain": "uncertain",
}
"""Why a cell has no type, and what stands in its place."""
_FILTERED, _EMPTY, _NOT_IMMUNE, _UNLIKE, _UNCERTAIN = range(len(REASONS))
BULK_GENES = 9000
"""A profile with this many genes is deep enough alone, and is likely a bulk sample unlike its neighbours."""
CELLS_PER_NEIGHBOUR = 20
"""In a small dataset even near cells are of other subtypes, so fewer are pooled."""


class Decision(Value):
    rule: Rule = "path"
    """`path` follows the most probable path; `paper` is the published entropy rule."""
    confidence: float = Field(default=0.5, ge=0, le=1)
    """The share of its parent's probability that a subtype needs. Raising it gives broader, safer labels."""

    @property
    def broad_confidence(self) -> float:
        """Twice the odds, for lineages and broad types: of two rivals, like monocyte and cDC, one always has half."""
        return 2 * self.confidence / (1 + self.confidence)


@dataclass(frozen=True, eq=False)
class Classification:
    origin: Origin
    """As far as it is known before the decision."""
    relied_on: np.ndarray
    """Per cell of the dataset: whether its marker label is one that sets cells aside."""
    set_aside: np.ndarray
    """Per cell of the dataset: the position in `REASONS` of why it was not classified, or -1."""
    prediction: Prediction
    """A row for each of the other cells."""
    unlike: np.ndarray
    """For each row of the prediction: whether the cell is too unlike the references to take a type from them."""
    notes: tuple[str, ...] = ()
    """What the user should know about this run, in plain text."""

    @classmethod
    def of(cls, result: Result) -> Classification | None:
        """None for a result that release 0.1.0 saved, which has only the labels."""
        if not (arrays := result.arrays):
            return None
        rows = arrays["set_aside"] < 0
        prediction = Prediction(*(arrays[part.name][rows] for part in fields(Prediction)))
        unlike, notes = arrays["unlike"][rows], tuple(result.details.get("notes", ()))
        return cls(result.origin, arrays[RELIED_ON], arrays["set_aside"], prediction, unlike, notes)

    def result(self, decision: Decision) -> Result:
        table = self.table(decision).drop(columns=["status", "decided_by"]).add_prefix("classifier_")
        options = self.origin.options | decision.model_dump()
        origin = self.origin.replace(methods=self._methods(decision), options=options)
        return Result(table, origin, self._arrays, {"notes": self.notes})

    @cached_property
    def _arrays(self) -> Mapping[str, np.ndarray]:
        """One object for every decision, so that it is saved once."""
        arrays = {RELIED_ON: self.relied_on, "set_aside": self.set_aside}
        for name, values in (vars(self.prediction) | {"unlike": self.unlike}).items():
            arrays[name] = np.zeros((len(self.set_aside), *values.shape[1:]), values.dtype)
            arrays[name][self.cells] = values
        return arrays

    @property
    def references(self) -> list[str]:
        """Those of the chosen ones that took part."""
        return [name for name in self.origin.options["references"] if name not in self.origin.options["left_out"]]

    @property
    def cells(self) -> np.ndarray:
        return np.flatnonzero(self.set_aside < 0)

    def for_all_cells(self, values: np.ndarray) -> np.ndarray:
        """A part of the prediction, with NaN for cells that were set aside."""
        full = np.full((len(self.set_aside), *values.shape[1:]), np.nan, np.float32)
        full[self.cells] = values
        return full

    def table(self, decision: Decision) -> pd.DataFrame:
        """A row per cell: the columns that every export shares, then `confidence`, `deviation` and `reason`."""
        found, cells = self.prediction, self.cells
        nodes = self._nodes(decision)
        reasons = self.set_aside.copy()
        reasons[cells] = np.select([self.unlike, nodes < 0], [_UNLIKE, _UNCERTAIN], -1)
        codes = np.array([LABELS.index(status) for status in REASONS.values()])[reasons]
        typed = reasons[cells] < 0
        codes[cells[typed]] = nodes[typed]
        decided_by = np.full(len(codes), DecidedBy.cell, np.int8)
        decided_by[cells[found.pooled]] = DecidedBy.neighbours

        def per_cell(of_type: Sequence[str], of_status: Sequence[str] = STATUS_LABELS) -> pd.Categorical:
            per_label = [*of_type, *of_status]
            return pd.Categorical(per_label, list(dict.fromkeys(per_label))).take(codes).remove_unused_categories()

        def of_label(values: np.ndarray) -> np.ndarray:
            return self.for_all_cells(np.where(typed, values[np.arange(len(cells)), nodes], np.nan)).round(3)

        return pd.DataFrame(
            {
                "label": per_cell(NAMES),
                "major": per_cell([path(name)[0] for name in NAMES]),
                "status": per_cell(["assigned"] * len(NAMES)),
                "decided_by": pd.Categorical.from_codes(decided_by, [way.name for way in DecidedBy]),
                "ontology_id": per_cell([TERMS[name][0] for name in NAMES], ["unknown"] * len(STATUS_LABELS)),
                "confidence": of_label(found.mean),
                "deviation": of_label(found.deviation),
                "reason": pd.Categorical.from_codes(reasons, list(REASONS)),
            }
        )

    def _nodes(self, decision: Decision) -> np.ndarray:
        mean, deviation = self.prediction.mean, self.prediction.deviation
        if decision.rule == "path" or not len(mean):
            needed = [decision.confidence if len(path(name)) > 2 else decision.broad_confidence for name in NAMES]
            return most_probable_path(mean, PARENTS, np.array(needed))
        blocks = (slice(start, start + 20_000) for start in range(0, len(mean), 20_000))
        return np.concatenate([largest_entropy_gain(mean[block], deviation[block], PARENTS) for block in blocks])

    def _methods(self, decision: Decision) -> str:
        rule = (
            f"followed the most probable path while a type had at least {decision.confidence:.0%} of its parent's "
            f"probability ({decision.broad_confidence:.0%} for lineages and broad types)"
            if decision.rule == "path"
            else "were chosen by the published entropy rule"
        )
        return (
            "Immune types were also predicted by a method adapted from ImmClassifier (Liu et al. 2021) from the "
            f"references {', '.join(self.references)}. Labels {rule}."
        )


def classify_dataset(
    dataset: Dataset,
    annotation: Annotation,
    non_immune: np.ndarray,
    by_markers: np.ndarray,
    references: Sequence[Reference],
    progress: Progress = silent,
) -> Classification:
    """Cells that are `non_immune`, filtered or empty are set aside. `by_markers` is each cell's node, or -1."""
    expression, recipe = Expression.of(dataset), annotation.recipe
    chosen = list(dict.fromkeys(reference.name for reference in references))
    # With none left, the model's own refusal says how many genes there are.
    references = [reference for reference in references if shares_enough(reference, expression.genes)] or references
    left_out = [name for name in chosen if name not in {reference.name for reference in references}]
    notes = [f"The reference “{name}” was left out: it shares too few genes with the data." for name in left_out]
    model = model_for(references, expression.genes, part_of(progress, 0, 0.5))
    reasons = [annotation.cells_of("filtered"), dataset.genes_per_cell == 0, non_immune]
    set_aside = np.select(reasons, [_FILTERED, _EMPTY, _NOT_IMMUNE], -1).astype(np.int8)
    cells = np.flatnonzero(set_aside < 0)
    position = np.full(dataset.n_cells + 1, -1, np.int32)  # The last place serves the -1 that pads neighbours.
    position[cells] = np.arange(len(cells))
    nearest = neighbours(dataset, recipe.neighbours, recipe.filters)[cells, : len(cells) // CELLS_PER_NEIGHBOUR]
    nearest[dataset.genes_per_cell[cells] >= BULK_GENES] = -1
    nodes, progress = by_markers[cells], part_of(progress, 0.5, 1)
    prediction, is_sorted = predict_cells(model, expression, cells, position[nearest], nodes, progress)
    notes += [sorted_samples.NOTE] * is_sorted
    unlike = unlike_references(prediction.likeness, broad_types(prediction.mean))
    if lacking := _stop_short(prediction, unlike, nodes, reachable(references)):
        notes.append(f"Cells with markers of types that the references lack get a broader label or none: {lacking}.")
    foreign = [annotation.labels[code] for code in np.unique(annotation.codes[non_immune])]
    origin = Origin(
        methods="",
        options={"references": chosen, "left_out": left_out},
        filters=recipe.filters,
        neighbours=recipe.neighbours,
        types=tuple(foreign),
    )
    return Classification(origin, annotation.cells_of(*foreign), set_aside, prediction, unlike, tuple(notes))


def _stop_short(prediction: Prediction, unlike: np.ndarray, by_markers: np.ndarray, reached: np.ndarray) -> str:
    """Keep cells whose markers name a type that the references lack from taking its nearest relative's name.

    They stop at the last type above it that the references hold. If they seem not to be that either, they must be very
    like the references. Changes its first two arguments, and names the types.
    """
    lacking = []
    for node in np.unique(by_markers[by_markers >= 0]):
        steps, rows = path(NAMES[node]), by_markers == node
        # Without references for these, the label above them is still right.
        if reached[node] or "Unconventional T" in steps or "T cell" in steps[:-1] or steps[-1] in ("HSC", "mDC"):
            continue
        lacking.append(NAMES[node])
        fits = np.zeros_like(rows)
        if held := [step for step in steps if reached[NAMES.index(step)]]:
            below = np.ix_(rows, [held[-1] in path(name)[:-1] for name in NAMES])
            prediction.mean[below] = prediction.deviation[below] = 0
            fits = prediction.mean[:, NAMES.index(held[-1])] > 0.5
        unlike |= rows & ~fits & (prediction.likeness < LIKENESS_AGAINST_MARKERS)
    return ", ".join(lacking)
