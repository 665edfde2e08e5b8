"""Which cells have each state of a recipe, from how high its genes rank in them.

A cell's score reads that cell alone, as in UCell (Andreatta and Carmona 2021). A score that is centred on the dataset
would call some cells cycling where none is, and miss the state where all have it.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from roshi_core.model.annotation import Annotation
from roshi_core.model.dataset import Dataset
from roshi_core.model.layers import counted_cells
from roshi_core.model.ranked_matrix import Picked, RankedMatrix
from roshi_core.model.recipe import Recipe
from roshi_core.model.states import State, builtin_states

LAST_RANK = 1500
GENES_PER_RANK = 8
"""In a file with only some genes each has fewer rivals, so the last rank that counts is this part of their number."""
STATE_PREFIX, SCORE_PREFIX = "state:", "state_score:"
SCORES = "state scores"
"""With the genes' columns, the key of their scores in the cache."""
ENOUGH_GENES = 5
ENOUGH_SHARE = 1 / 3


def last_rank(matrix: RankedMatrix) -> float:
    return min(LAST_RANK, max(matrix.shape[1] / GENES_PER_RANK, 1))


def rank_scores(matrix: RankedMatrix, columns: tuple[int, ...]) -> np.ndarray:
    """Per cell: the mean over these genes of max(0, 1 - (rank - 1) / last rank), or of 0 for a gene that it lacks.

    A cell's most expressed gene has rank 1, and ties share their mean rank.
    """

    def add(picked: Picked) -> np.ndarray:
        weights = np.maximum(0, 1 - (picked.double_ranks / 2 - 1) / last_rank(matrix)) * (picked.values > 0)
        cells = len(picked.cells)
        return np.bincount(np.repeat(np.arange(cells), np.diff(picked.ends)), weights, cells)

    return np.concatenate(matrix.pick(np.unique(columns), add), dtype=np.float32) / np.float32(len(columns))


@dataclass(frozen=True, eq=False)
class StateCall:
    state: State
    scores: np.ndarray
    """Per cell, from 0 to 1. NaN for a filtered cell, and where too few of the genes were measured."""
    missing: tuple[str, ...]
    """The state's genes that the data lacks."""
    problem: str | None = None
    """Why the state cannot be measured in this data."""
    note: str | None = None
    """Why it cannot be measured in some samples."""

    @property
    def cells(self) -> np.ndarray:
        """True for each cell that has the state."""
        return self.scores >= np.float32(self.state.threshold)

    @property
    def groups(self) -> pd.Categorical:
        """Per cell: `yes`, `no`, or missing where it has no score."""
        return pd.Categorical.from_codes(np.where(np.isnan(self.scores), -1, ~self.cells), ["yes", "no"])


def state_columns(dataset: Dataset, state: State) -> tuple[int, ...]:
    return tuple(sorted({match.column for match in dataset.genes.match(state.genes) if match.column is not None}))


def call_state(dataset: Dataset, recipe: Recipe, state: State) -> StateCall:
    """`state` need not be one of the recipe's, which gives only the filters."""
    columns = state_columns(dataset, state)
    missing = tuple(match.marker for match in dataset.genes.match(state.genes) if match.column is None)
    listed = len(columns) + len(missing)
    needed = int(np.ceil(max(listed * ENOUGH_SHARE, min(ENOUGH_GENES, listed / 2))))
    # Joined samples may have measured different genes.
    measured = dataset.coverage.genes[:, list(columns)].sum(axis=1)
    if measured.max() < needed:
        problem = (
            f"“{state.name}” cannot be scored: the data has {measured.max()} of its {listed} genes, "
            f"and a score needs {needed}."
        )
        return StateCall(state, np.full(dataset.n_cells, np.nan, np.float32), missing, problem)
    factors = (len(columns) / np.where(measured >= needed, measured, np.nan)).astype(np.float32)
    scores = dataset.cache.get((SCORES, columns), lambda: rank_scores(dataset.matrix, columns))
    scores, kept = scores * factors[dataset.coverage.groups], counted_cells(dataset, recipe)
    unscored = int(np.count_nonzero(kept & np.isnan(scores)))
    note = (
        f"“{state.name}” has no score in {unscored:,} cells, whose samples measured fewer than {needed} of its genes."
    )
    return StateCall(state, np.where(kept, scores, np.float32(np.nan)), missing, note=note if unscored else None)


def call_states(dataset: Dataset, recipe: Recipe) -> dict[str, StateCall]:
    return {state.name: call_state(dataset, recipe, state) for state in recipe.states}


def state_table(dataset: Dataset, recipe: Recipe) -> pd.DataFrame:
    """A row per cell, with `state:NAME` and `state_score:NAME` for each of the recipe's states."""
    columns: dict[str, object] = {}
    for name, call in call_states(dataset, recipe).items():
        columns |= {STATE_PREFIX + name: call.groups, SCORE_PREFIX + name: call.scores}
    return pd.DataFrame(columns, index=pd.RangeIndex(dataset.n_cells))


def state_problems(dataset: Dataset, recipe: Recipe) -> list[str]:
    return [text for call in call_states(dataset, recipe).values() if (text := call.problem or call.note)]


def state_by_type(annotation: Annotation, call: StateCall) -> pd.DataFrame:
    """A row per label with cells, subtypes included: its `cells`, those `in_state`, and their `share` of the scored."""
    in_state, scored = (pd.Series(annotation.counts_in(cells)) for cells in (call.cells, np.isfinite(call.scores)))
    table = pd.DataFrame(
        {"cells": pd.Series(annotation.subtree_counts), "in_state": in_state, "share": in_state / scored}
    )
    return table[table["cells"] > 0].drop(index="filtered", errors="ignore")


def state_methods(dataset: Dataset, recipe: Recipe) -> str:
    """How states were called, for a paper's methods. Empty if no state could be scored."""
    builtin, parts = builtin_states(), []
    for name, call in call_states(dataset, recipe).items():
        genes = call.state.genes
        origin = "Roshi's model-written list" if name in builtin and builtin[name].genes == genes else "a custom list"
        if not call.problem:
            found = f"{len(genes) - len(call.missing)} of {len(genes)} genes of {origin}"
            parts.append(f"{name} ({found}; threshold {call.state.threshold:g})")
    return bool(parts) * (
        "Cell states were scored within each cell from the ranks of their genes, in the manner of UCell (Andreatta and "
        f"Carmona 2021), counting ranks up to {last_rank(dataset.matrix):,.0f}: {', '.join(parts)}."
    )
