"""Score a recipe's states where the values are. A score reads one cell, so chunks give what a single run does."""

import numpy as np

from roshi_core.analysis.states.calls import state_columns
from roshi_core.analysis.states.scores import rank_scores, scores_key
from roshi_core.model.dataset import Dataset
from roshi_core.model.recipe import Recipe
from roshi_core.support.progress import Progress
from roshi_core.work.distributed.cluster import results
from roshi_core.work.distributed.matrix import ChunkedMatrix


def score_states(dataset: Dataset, matrix: ChunkedMatrix, recipe: Recipe, progress: Progress) -> None:
    """Leave the scores in the dataset's cache, where `call_state` finds them."""
    lists = [columns for state in recipe.states if (columns := state_columns(dataset, state))]
    if lists:
        parts = results(matrix.client, matrix.on_chunks(_score, lambda chunk: [lists]), progress, "Scoring the states")
        for columns, scores in zip(lists, np.hstack(parts), strict=True):
            dataset.cache.put(scores_key(columns), scores)


def _score(dataset: Dataset, lists: list[tuple[int, ...]]) -> np.ndarray:
    return np.array([rank_scores(dataset, columns) for columns in lists])
