"""What one threshold would do at each of its values, from scores that are already there."""

from dataclasses import replace
from typing import Literal

import numpy as np
import pandas as pd

from roshi_core.methods.markers.decide import UNCERTAIN, UNKNOWN, decide
from roshi_core.model.annotation import GroupScores
from roshi_core.model.settings import Thresholds
from roshi_core.support.sampling import some

Field = Literal["p_value", "ratio"]
STEPS: dict[Field, tuple[float, ...]] = {
    "p_value": (1e-50, 1e-20, 1e-10, 1e-8, 1e-6, 1e-5, 1e-4, 1e-3, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.25, 0.5, 1),
    "ratio": (1e-6, 1e-4, 1e-3, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1),
}
MAX_CELLS = 50_000
"""Shares from a sample of this size are right to about half a percentage point."""


def some_rows(scores: GroupScores, rows: np.ndarray) -> GroupScores:
    """The scores of these rows only, or of a fixed sample of them if they are many."""
    rows = some(rows, MAX_CELLS)
    return replace(
        scores, **{name: value[rows] for name, value in vars(scores).items() if isinstance(value, np.ndarray)}
    )


def steps_with(field: Field, thresholds: Thresholds) -> list[float]:
    """The usual values and the current one, strictest first."""
    return sorted({*map(float, STEPS[field]), getattr(thresholds, field)})


def sweep(scores: GroupScores, thresholds: Thresholds, field: Field) -> pd.DataFrame:
    """A row per value of one threshold, with the other held: the shares `assigned`, `uncertain` and `unknown`."""
    rows = {}
    for value in steps_with(field, thresholds):
        outcome = decide(scores, thresholds.replace(**{field: value}))
        rows[value] = [(outcome >= 0).mean(), (outcome == UNCERTAIN).mean(), (outcome == UNKNOWN).mean()]
    return pd.DataFrame.from_dict(rows, "index", columns=["assigned", "uncertain", "unknown"])


def distribution(scores: GroupScores, thresholds: Thresholds, field: Field) -> pd.DataFrame:
    """The same rows, and a column per best type: the share of cells whose own p or ratio first passes at that value."""
    steps, types = steps_with(field, thresholds), len(scores.types)
    logs = scores.best_log_p if field == "p_value" else scores.best_log_p - scores.second_log_p
    step = np.searchsorted(np.log(steps), logs).clip(max=len(steps) - 1)
    tested = scores.best_log_p < 0
    counts = np.bincount((step * types + scores.best)[tested], minlength=len(steps) * types)
    return pd.DataFrame(counts.reshape(-1, types) / len(logs), steps, scores.types)
