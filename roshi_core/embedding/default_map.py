"""The map that is shown unless the user chooses another."""

import numpy as np

from roshi_core.embedding.layout import compute_map
from roshi_core.model.dataset import Dataset
from roshi_core.model.ranked_matrix import RankedMatrix
from roshi_core.model.recipe import Recipe
from roshi_core.support.progress import Progress, silent

_MAP_WORDS = ("umap", "tsne", "t-sne", "draw_graph", "phate")


def default_file_map(dataset: Dataset, recipe: Recipe) -> str | None:
    """The name of the file's UMAP or the like, but not once new neighbours or a new UMAP were asked for."""
    if recipe.umap or recipe.neighbours.source == "computed" or recipe.neighbours.batch_column is not None:
        return None
    names = sorted(dataset.embeddings, key=len)
    return next((name for word in _MAP_WORDS for name in names if word in name.lower()), None)


def describe_file_map(name: str) -> str:
    return f"The file's own coordinates “{name}”."


def default_map(dataset: Dataset, recipe: Recipe, progress: Progress = silent) -> tuple[np.ndarray | None, str | None]:
    """The coordinates, and the file's name for them if they are its own. Only values in memory give a new map."""
    if name := default_file_map(dataset, recipe):
        return dataset.embeddings[name][:, :2], name
    if not isinstance(dataset.matrix, RankedMatrix) or not dataset.matrix.nnz:
        return None, None
    return compute_map(dataset, recipe.neighbours, recipe.filters, recipe.umap, progress), None
