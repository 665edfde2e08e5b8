"""Score one group of siblings with neighbour pooling."""

import numpy as np

from roshi_core.annotation import GroupScores
from roshi_core.dataset import Dataset
from roshi_core.progress import Progress
from roshi_core.recipe import Recipe
from roshi_core.scroshi import paper
from roshi_core.scroshi.lists import Siblings


def prepare(dataset: Dataset, recipe: Recipe, progress: Progress) -> None:
    pass


def score_siblings(dataset: Dataset, recipe: Recipe, siblings: Siblings, cells: np.ndarray) -> GroupScores:
    return paper.score_siblings(dataset, recipe.replace(min_genes=1), siblings, cells)


details = paper.details
