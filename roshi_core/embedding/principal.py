"""Principal components of expression: the space in which cells count as near to each other."""

import numpy as np

from roshi_core.embedding.cells import batch_codes, embedded_cells, result_name
from roshi_core.embedding.harmony import harmony, unit_rows
from roshi_core.embedding.projection import fit_projection
from roshi_core.model.dataset import Dataset
from roshi_core.model.settings import Filters, NeighbourSettings
from roshi_core.support.disk_cache import stored
from roshi_core.support.progress import Progress, part_of, silent

MIN_CELLS_FOR_HARMONY = 30


def principal_components(
    dataset: Dataset, settings: NeighbourSettings, filters: Filters, progress: Progress = silent
) -> np.ndarray:
    """Cells by components, as float32, with batches aligned if `settings` asks for it.

    Rows have length 1, so that distance follows the kind of cell and not its depth. Filtered and empty cells are 0.
    """

    def build() -> np.ndarray:
        cells = embedded_cells(dataset, filters, settings.seed)
        share = 1 if settings.batch_column is None else 0.4
        points = projected_cells(dataset, settings, filters, part_of(progress, 0, share))[:, : settings.components]
        points = aligned_cells(dataset, settings, cells, points, part_of(progress, share, 1))
        everyone = np.zeros((dataset.n_cells, points.shape[1]), np.float32)
        everyone[cells] = points
        return everyone

    return dataset.cache.get(
        ("components", settings, filters),
        lambda: stored(result_name("components", dataset, settings, filters), build),
    )


def projected_cells(
    dataset: Dataset, settings: NeighbourSettings, filters: Filters, progress: Progress = silent
) -> np.ndarray:
    """A row for each of `embedded_cells`, on all the axes of their projection and with batches not aligned."""

    def build() -> np.ndarray:
        cells = embedded_cells(dataset, filters, settings.seed)
        if not len(cells):
            return np.zeros((0, 2), np.float32)
        projection = fit_projection(dataset, cells, settings, part_of(progress, 0, 0.6))
        progress(0.6, "Finding the principal components")
        return projection.project(dataset, cells)

    return dataset.cache.get(("projected", settings.replace(source="computed", batch_column=None), filters), build)


def aligned_cells(
    dataset: Dataset, settings: NeighbourSettings, cells: np.ndarray, points: np.ndarray, progress: Progress = silent
) -> np.ndarray:
    """The projected points of these cells with their batches aligned, and with length 1."""
    batches = batch_codes(dataset, settings)
    if batches is not None and len(points) >= MIN_CELLS_FOR_HARMONY and np.ptp(batches[cells]) and points.any():
        points = harmony(points, batches[cells], progress)
    return unit_rows(points)
