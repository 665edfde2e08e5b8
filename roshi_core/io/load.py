"""From files, or an AnnData in memory, to a dataset."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
import scipy.sparse as sp

from roshi_core.dataset import Dataset, Source
from roshi_core.genes.index import GeneIndex
from roshi_core.progress import Progress, silent

if TYPE_CHECKING:
    from anndata import AnnData


def load_dataset(source: Source, progress: Progress = silent) -> Dataset:
    import anndata

    return dataset_from_anndata(anndata.read_h5ad(source.paths[0]), source, source.paths[0].stem)


def dataset_from_anndata(adata: AnnData, source: Source | None = None, name: str = "data") -> Dataset:
    """Leaves `adata` as it is, and shares its matrix where that is already in the dataset's form."""
    matrix = sp.csr_matrix(adata.X, dtype=np.float32)
    matrix.sort_indices()
    sample = matrix.data[:100_000]
    return Dataset(
        name=name,
        matrix=matrix,
        scale="counts" if (sample == sample.round()).all() else "log" if sample.max() < 30 else "linear",
        cell_names=adata.obs_names,
        genes=GeneIndex(adata.var, lambda: np.asarray(matrix.sum(0)).ravel()),
        obs=adata.obs.reset_index(drop=True),
        embeddings={key: np.asarray(value) for key, value in adata.obsm.items()},
        graph=adata.obsp.get("distances"),
        source=source or Source(),
    )


def load_anndata(source: Source) -> AnnData:
    """All that the input had, with cells as rows in the dataset's order."""
    import anndata

    return anndata.read_h5ad(source.paths[0])
