"""Each cell's nearest other cells."""

import numpy as np

from roshi_core.dataset import Dataset
from roshi_core.progress import Progress, silent
from roshi_core.settings import Filters, NeighbourSettings


def neighbours(
    dataset: Dataset, settings: NeighbourSettings, filters: Filters, progress: Progress = silent
) -> np.ndarray:
    """Cells by `settings.count` positions of other cells, nearest first, as int32 and padded with -1.

    Filtered and empty cells have no neighbours and are nobody's neighbour.
    """

    def build() -> np.ndarray:
        from sklearn.decomposition import PCA
        from sklearn.neighbors import NearestNeighbors

        log = dataset.log_expression()
        mean = np.asarray(log.mean(0)).ravel()
        variance = np.asarray(log.power(2).mean(0)).ravel() - mean**2
        dense = log[:, np.argsort(-variance)[: settings.variable_genes]].toarray()
        points = PCA(min(settings.components, *dense.shape), random_state=settings.seed).fit_transform(dense)
        return NearestNeighbors(n_neighbors=settings.count).fit(points).kneighbors()[1].astype(np.int32)

    return dataset.cache.get(("neighbours", settings, filters), build)
