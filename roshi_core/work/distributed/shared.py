"""What is learnt over all chunks. It is left in the outline's cache, where the code of a single run looks for it."""

import numpy as np

from roshi_core.embedding.cells import embedded_cells
from roshi_core.embedding.neighbours import neighbour_table, uses_file_graph
from roshi_core.embedding.principal import aligned_cells
from roshi_core.embedding.projection import FITTED_CELLS, Projection, fit_projection
from roshi_core.methods.markers.sample import sample_of
from roshi_core.model.recipe import Recipe
from roshi_core.model.settings import Filters, NeighbourSettings
from roshi_core.support.progress import Progress, part_of, silent
from roshi_core.work.distributed.chunks import Chunk, Genes, read_chunk
from roshi_core.work.distributed.cluster import results
from roshi_core.work.distributed.survey import Atlas


def share_sample(atlas: Atlas, filters: Filters, progress: Progress) -> None:
    """The cells from which the genes' ranges are learnt and the panel is fitted."""
    sample_of(atlas.outline, NeighbourSettings(), filters, lambda cells: atlas.fetch(cells, progress))


def share_neighbours(atlas: Atlas, recipe: Recipe, progress: Progress) -> None:
    """The graph of a single run. The workers project their cells, and only the components come together."""
    outline, settings, filters = atlas.outline, recipe.neighbours, recipe.filters
    cells = embedded_cells(outline, filters, settings.seed)
    if not len(cells) or uses_file_graph(outline, settings, filters, lambda cells: atlas.fetch(cells, silent)):
        return
    sample = atlas.fetch(cells[:FITTED_CELLS], part_of(progress, 0, 0.3))
    projection, ascending = fit_projection(sample, np.arange(sample.n_cells), settings), np.sort(cells)
    futures = atlas.on_chunks(_projected, lambda chunk: [projection, chunk.own(ascending)])
    points = np.vstack(results(atlas.client, futures, part_of(progress, 0.3, 0.6), "Finding the principal components"))
    points = aligned_cells(outline, settings, cells, points[np.searchsorted(ascending, cells), : settings.components])
    table = neighbour_table(points, cells, outline.n_cells, settings.count, part_of(progress, 0.6, 1))
    outline.cache.put(("neighbours", settings, filters), table)


def _projected(chunk: Chunk, genes: Genes, projection: Projection, cells: np.ndarray) -> np.ndarray:
    return projection.project(read_chunk(chunk, genes), cells)
