"""The types of the atlas that fit a group of cells."""

from dataclasses import dataclass

import numpy as np

from roshi_core.analysis.populations.names import best_names
from roshi_core.model.dataset import Dataset
from roshi_core.model.recipe import Recipe


@dataclass(frozen=True)
class AtlasMatch:
    name: str
    score: float
    genes: tuple[str, ...]
    is_clear: bool


def fitting_types(dataset: Dataset, cells: np.ndarray) -> list[AtlasMatch]:
    names = best_names(dataset, Recipe(), cells).names
    return [AtlasMatch(n.name, n.probability, n.genes_for, n.probability > 0.8) for n in names if n.probability > 0.05]
