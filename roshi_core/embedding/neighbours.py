"""Each cell's nearest other cells."""

import numpy as np
import scipy.sparse as sp

from roshi_core.embedding.cells import Subset, embedded_cells, result_name
from roshi_core.embedding.file_graph import fault_of_graph, file_neighbours
from roshi_core.embedding.principal import principal_components
from roshi_core.embedding.search import nearest_others
from roshi_core.model.dataset import Dataset
from roshi_core.model.settings import Filters, NeighbourSettings
from roshi_core.support.disk_cache import stored
from roshi_core.support.progress import Progress, part_of, silent


def neighbours(
    dataset: Dataset, settings: NeighbourSettings, filters: Filters, progress: Progress = silent
) -> np.ndarray:
    """Cells by `settings.count` positions of other cells, nearest first, as int32 and padded with -1.

    Filtered and empty cells have no neighbours and are nobody's neighbour.
    """

    def search() -> np.ndarray:
        points = principal_components(dataset, settings, filters, part_of(progress, 0, 0.6))
        cells = embedded_cells(dataset, filters, settings.seed)
        found = nearest_others(points[cells], settings.count, part_of(progress, 0.6, 1))[0]
        table = np.full((dataset.n_cells, settings.count), -1, np.int32)
        table[cells] = np.append(cells, -1).astype(np.int32)[found]
        return table

    def build() -> np.ndarray:
        if _wants_file_graph(dataset, settings, filters) and not fault_of_graph(dataset, filters):
            return file_neighbours(dataset, filters, settings.count)
        return stored(result_name("neighbours", dataset, settings, filters), search)

    return dataset.cache.get(("neighbours", settings, filters), build)


def neighbours_are_ready(dataset: Dataset, settings: NeighbourSettings, filters: Filters) -> bool:
    """Whether `neighbours` would answer from memory."""
    return dataset.cache.peek(("neighbours", settings, filters)) is not None


def describe_neighbours(dataset: Dataset, settings: NeighbourSettings, filters: Filters) -> str:
    """Where the graph comes from, in plain text for the recipe and the report. It does not compute the graph."""
    is_wanted = _wants_file_graph(dataset, settings, filters)
    if is_wanted and not (fault := fault_of_graph(dataset, filters)):
        return f"Up to {settings.count} nearest cells, from the graph stored in the file, which agrees with expression."
    batches = settings.batch_column
    correction = "no batch correction" if batches is None else f"the batches of “{batches}” aligned by Harmony"
    passed_over = f" The file's own neighbour graph is not used: it {fault}." if is_wanted else ""
    return (
        f"The {settings.count} nearest cells by cosine distance, computed by Roshi in up to {settings.components} "
        f"principal components of up to {settings.variable_genes:,} variable genes (known markers favoured), with "
        f"{correction} (seed {settings.seed}).{passed_over}"
    )


def _wants_file_graph(dataset: Dataset, settings: NeighbourSettings, filters: Filters) -> bool:
    """Asking for batch correction, or for some cells alone, asks for a new graph."""
    wants_new = settings.source == "computed" or settings.batch_column is not None or isinstance(filters, Subset)
    return dataset.graph is not None and not wants_new


def distance_graph(dataset: Dataset, settings: NeighbourSettings, filters: Filters) -> sp.csr_matrix:
    """The computed graph in the form in which files store it: cells by cells, with the distance to each neighbour."""
    settings = settings.replace(source="computed")
    points, table = principal_components(dataset, settings, filters), neighbours(dataset, settings, filters)
    distances = np.column_stack([np.linalg.norm(points[column] - points, axis=1) for column in table.T])
    found = table >= 0
    return sp.csr_matrix((distances[found], table[found], np.r_[0, found.sum(1).cumsum()]), (dataset.n_cells,) * 2)
