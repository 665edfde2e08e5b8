"""What the engine needs of a marker method, and the two that there are."""

from typing import Protocol

import numpy as np

from roshi_core.methods.markers import paper, pooled
from roshi_core.methods.markers.lists import Siblings
from roshi_core.methods.markers.reasons import Candidate
from roshi_core.model.annotation import Diagnostic, GroupScores
from roshi_core.model.dataset import Dataset
from roshi_core.model.recipe import Recipe
from roshi_core.model.settings import Method
from roshi_core.support.progress import Progress


class MarkerMethod(Protocol):
    """A module with these functions. Its entry in `model.method_rules` says what the rest of Roshi must know."""

    def refusal(self, dataset: Dataset, recipe: Recipe) -> Diagnostic | None:
        """Why it can label no cell with a panel that has types, if that is so."""

    def prepare(self, dataset: Dataset, recipe: Recipe, progress: Progress) -> None:
        """The slow work that all groups of siblings share."""

    def score_siblings(self, dataset: Dataset, recipe: Recipe, siblings: Siblings, cells: np.ndarray) -> GroupScores:
        """For the cells that reach this group."""

    def common_markers(self, dataset: Dataset, recipe: Recipe, genes: tuple[int, ...]) -> list[int]:
        """Those of the genes that all cells express."""

    def candidates(
        self, dataset: Dataset, recipe: Recipe, siblings: Siblings, scores: GroupScores, row: int
    ) -> list[Candidate]:
        """What lies behind one row of `scores`, the best type first."""

    def neighbours_used(self, dataset: Dataset, recipe: Recipe) -> str:
        """Which neighbours the labels rest on, in plain text."""

    def description(self, recipe: Recipe) -> str:
        """For a paper's methods section."""


_METHODS: dict[Method, MarkerMethod] = {"pooled": pooled, "paper": paper}


def method_of(recipe: Recipe) -> MarkerMethod:
    return _METHODS[recipe.method]
