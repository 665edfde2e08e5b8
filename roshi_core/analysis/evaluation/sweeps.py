"""What one threshold would do at each of its values, from scores that are already there."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np
import pandas as pd

from roshi_core.methods.markers.decide import UNCERTAIN, UNKNOWN, decide
from roshi_core.model.annotation import STATUS_LABELS, Annotation, GroupScores
from roshi_core.model.method_rules import Field
from roshi_core.support.sampling import some

MAX_CELLS = 20_000
"""Shares from a sample of this size are right to within a percentage point."""


def some_rows(scores: GroupScores, rows: np.ndarray) -> GroupScores:
    """The scores of these rows only, or of a fixed sample of them if they are many."""
    rows = some(rows, MAX_CELLS)
    return replace(
        scores, **{name: value[rows] for name, value in vars(scores).items() if isinstance(value, np.ndarray)}
    )


def labelled_below(annotation: Annotation, parents: Collection[str | None]) -> tuple[int, float]:
    """How many cells have a label below one of these types, or any for None, and how many are expected to be wrong."""
    is_below = [
        label not in STATUS_LABELS and not {None, *annotation.path(label)[:-1]}.isdisjoint(parents)
        for label in annotation.labels
    ]
    confidence = annotation.confidence[np.take(is_below, annotation.codes)]
    return len(confidence), float(np.nansum(1 - confidence))


def sweep(annotation: Annotation, parent: str | None, field: Field, steps: list[float]) -> pd.DataFrame:
    """A row per value of one threshold among the subtypes of `parent`, with the other threshold held.

    It has the numbers of cells that would be `labelled`, `uncertain` and `unknown` there, and how many of the labels
    are expected to be `wrong`. A cell that would gain a label is not followed further down the tree.
    """
    scores, thresholds = annotation.groups[parent], annotation.recipe.thresholds(parent)
    rows = open_rows(annotation, scores)
    scores = some_rows(scores, rows)
    confidence = annotation.confidence[scores.cells]
    if_gained = scores.chance * (confidence if parent else 1)
    risks = 1 - np.where(decide(scores, thresholds) >= 0, confidence, if_gained)

    def counts(outcome: np.ndarray) -> list[float]:
        return [
            *(int(np.count_nonzero(cells)) for cells in (outcome >= 0, outcome == UNCERTAIN, outcome == UNKNOWN)),
            risks @ (outcome >= 0),
        ]

    table = np.array([counts(decide(scores, thresholds.replace(**{field: value}))) for value in steps])
    return pd.DataFrame(table * len(rows) / max(len(risks), 1), steps, ["labelled", "uncertain", "unknown", "wrong"])


def open_rows(annotation: Annotation, scores: GroupScores) -> np.ndarray:
    """The rows of the cells that a threshold can move: not those that are set aside or have a given label."""
    return np.flatnonzero((annotation.cells_under(None) & ~annotation.is_given).take(scores.cells))


def distribution(scores: GroupScores, field: Field, steps: list[float]) -> pd.DataFrame:
    """The same rows, and a column per best type: the share of cells whose p or ratio first passes at that value."""
    logs = scores.best_log_p if field == "p_value" else scores.best_log_p - scores.second_log_p
    step, types = np.searchsorted(np.log(steps), logs).clip(max=len(steps) - 1), len(scores.types)
    counts = np.bincount((step * types + scores.best)[scores.best_log_p < 0], minlength=len(steps) * types)
    return pd.DataFrame(counts.reshape(-1, types) / len(logs), steps, scores.types)
