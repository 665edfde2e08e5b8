"""The cells from which the default method learns what is high and low for a gene, and which types are present."""

from dataclasses import replace
from typing import NamedTuple

from roshi_core.embedding.cells import embedded_cells
from roshi_core.embedding.file_graph import Fetch
from roshi_core.model.dataset import Dataset
from roshi_core.model.settings import Filters, NeighbourSettings

SAMPLE_CELLS = 5_000
DEEP_ENOUGH_GENES = 200


class Sample(NamedTuple):
    dataset: Dataset
    neighbours: NeighbourSettings
    filters: Filters


def sample_of(dataset: Dataset, settings: NeighbourSettings, filters: Filters, fetch: Fetch | None = None) -> Sample:
    """A small dataset as it is. Of a large one, a fair sample with its own neighbours, and without empty droplets."""
    if dataset.n_cells <= SAMPLE_CELLS:
        return Sample(dataset, settings, filters)

    def draw() -> Sample:
        cells = embedded_cells(dataset, filters, 0)
        if not len(cells):
            return Sample(dataset, settings, filters)
        depth = dataset.genes_per_cell[cells]
        cells = cells[depth >= min(DEEP_ENOUGH_GENES, depth.max() / 4)][:SAMPLE_CELLS]
        part = replace(
            dataset,
            matrix=fetch(cells).matrix if fetch else dataset.matrix[cells],
            cell_names=dataset.cell_names[cells],
            obs=dataset.obs.iloc[cells].reset_index(drop=True),
            other_features=dataset.other_features.reindex(cells).reset_index(drop=True),
            embeddings={},
            graph=None,
        )
        return Sample(part, NeighbourSettings(), Filters())

    return dataset.cache.get(("sample", filters), draw)
