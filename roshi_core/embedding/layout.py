"""The map: two coordinates for each cell. Cells that are not on it have NaN."""

from importlib.metadata import version

import numpy as np

from roshi_core.embedding.cells import embedded_cells, is_embedded, result_name
from roshi_core.embedding.principal import aligned_cells, principal_components, projected_cells
from roshi_core.embedding.quick_layout import lay_out
from roshi_core.embedding.search import PROBED_GROUPS, nearest_others
from roshi_core.embedding.sketch import SKETCH_CELLS, choose_sketch, place_by_neighbours
from roshi_core.embedding.umap_process import run_umap
from roshi_core.model.dataset import Dataset
from roshi_core.model.settings import Filters, NeighbourSettings, UmapSettings
from roshi_core.support.disk_cache import recall, stored
from roshi_core.support.progress import Progress, part_of, silent

MIN_CELLS_FOR_LAYOUT = 50
"""Fewer cells are all neighbours of each other, and are shown on their first two principal components."""
MAP_NEIGHBOURS = 15
MAP_PROBES = 5
"""The groups that are searched for a cell's neighbours in the quick layout. More do not improve it."""
_CELLS_FOR_AXES = 2000


def draft_map(
    dataset: Dataset, settings: NeighbourSettings, filters: Filters, progress: Progress = silent
) -> np.ndarray:
    """The first two principal components, which the neighbour graph needs anyway."""

    def build() -> np.ndarray:
        points = principal_components(dataset, settings, filters, progress)
        return np.where(is_embedded(dataset, filters)[:, None], points[:, :2], np.float32("nan"))

    return dataset.cache.get(("draft map", settings, filters), build)


def finished_map(
    dataset: Dataset, settings: NeighbourSettings, filters: Filters, umap: UmapSettings | None = None
) -> np.ndarray | None:
    """What `compute_map` gives, if that is in memory or on disk."""
    name = _map_name(dataset, settings, filters, umap)
    coordinates = dataset.cache.peek(name)
    if coordinates is None and (kept := recall(name)):
        dataset.cache.put(name, coordinates := kept["array"])
    return coordinates


def compute_map(
    dataset: Dataset,
    settings: NeighbourSettings,
    filters: Filters,
    umap: UmapSettings | None = None,
    progress: Progress = silent,
) -> np.ndarray:
    """The quick layout, or else umap-learn's, with a row for every cell of the dataset."""

    def build() -> np.ndarray:
        shown, report = embedded_cells(dataset, filters, settings.seed), part_of(progress, 0, 0.3)
        points = projected_cells(dataset, settings, filters, report)
        if points.shape[1] > settings.components:
            points = aligned_cells(dataset, settings, shown, points, report)
        else:
            points = principal_components(dataset, settings, filters, report)[shown]
        coordinates = np.full((dataset.n_cells, 2), np.nan, np.float32)
        coordinates[shown] = _laid_out(points, umap, settings.seed, part_of(progress, 0.3, 1))
        return coordinates

    name = _map_name(dataset, settings, filters, umap)
    return dataset.cache.get(name, lambda: stored(name, build))


def describe_layout(dataset: Dataset, settings: NeighbourSettings, filters: Filters, umap: UmapSettings | None) -> str:
    """What `compute_map` gives, in a sentence."""
    cells = int(is_embedded(dataset, filters).sum())
    if cells < MIN_CELLS_FOR_LAYOUT:
        return "The first two principal components, computed by Roshi."
    how = "The quick layout of Roshi, a variant of UMAP with other constants ("
    if umap:
        how = f"A UMAP by umap-learn {version('umap-learn')} ("
        how += f"n_neighbors {umap.n_neighbors}, min_dist {umap.min_dist:g}, "
    sketch = f", fitted to {SKETCH_CELLS:,} cells among which the others were placed" * (cells > SKETCH_CELLS)
    return f"{how}seed {settings.seed}){sketch}."


def map_of_points(
    points: np.ndarray, progress: Progress = silent, seed: int = 0, umap: UmapSettings | None = None
) -> np.ndarray:
    """A map of any table of finite numbers, by Euclidean distance between its rows."""
    order = np.random.default_rng(seed).permutation(len(points))
    coordinates = np.empty((len(points), 2), np.float32)
    coordinates[order] = _laid_out(np.asarray(points, np.float32)[order], umap, seed, progress)
    return coordinates


def _map_name(dataset: Dataset, settings: NeighbourSettings, filters: Filters, umap: UmapSettings | None) -> str:
    """Kept in memory, since every rerun asks for it while the map is being computed."""

    def build() -> str:
        kind = f"umap-{version('umap-learn')}-{umap.n_neighbors}-{umap.min_dist}" if umap else "map"
        return result_name(kind, dataset, settings, filters, min_cells=0) or ""

    return dataset.cache.get(("map name", settings, filters, umap), build)


def _laid_out(points: np.ndarray, umap: UmapSettings | None, seed: int, progress: Progress) -> np.ndarray:
    """The points must be in random order."""
    if len(points) < MIN_CELLS_FOR_LAYOUT:
        return _flattened(points)
    if len(points) > SKETCH_CELLS:
        sketch, placing = choose_sketch(points, SKETCH_CELLS, part_of(progress, 0, 0.35)), part_of(progress, 0.65, 1)
        sketch_map = _laid_out(points[sketch], umap, seed, part_of(progress, 0.35, 0.65))
        return place_by_neighbours(points, sketch, sketch_map, lambda share, _: placing(share, "Placing cells"))
    count, probed = (min(umap.n_neighbors, len(points) - 1), PROBED_GROUPS) if umap else (MAP_NEIGHBOURS, MAP_PROBES)
    found, distances = nearest_others(points, count - 1, part_of(progress, 0, 0.4), probed)
    if umap:
        return run_umap(points, found, distances, umap.min_dist, seed, part_of(progress, 0.4, 1))
    return lay_out(found, distances, _flattened(points), seed, part_of(progress, 0.4, 1))


def _flattened(points: np.ndarray) -> np.ndarray:
    """The points on the two axes along which they differ most."""
    if len(points) < 2:
        return np.zeros((len(points), 2), np.float32)
    centred = np.pad(points - points.mean(0), ((0, 0), (0, 1)))  # A second axis even for points that have one.
    return centred @ np.linalg.svd(centred[:_CELLS_FOR_AXES], full_matrices=False)[2][:2].T
