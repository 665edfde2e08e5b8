"""Droplets that caught two cells, found by Scrublet (Wolock et al. 2019) as scanpy has it."""

import threading
from dataclasses import replace
from importlib.metadata import version

import numpy as np
import pandas as pd

from roshi_core.model.dataset import Dataset
from roshi_core.model.quality import kept_cells
from roshi_core.model.result import Origin, Result
from roshi_core.model.settings import Filters
from roshi_core.support.errors import InputError
from roshi_core.support.imports import importing
from roshi_core.support.progress import Progress, silent

THRESHOLD = 0.25
"""Scrublet's own choice looks for a dip among the simulated scores, and is arbitrary where they have none."""
MIN_CELLS = 100
CELLS_PER_RUN = 5000
"""Time grows with the square of the cells. A random part of a sample has the same mix, and so gives the same scores."""
_ONE_RUN_AT_A_TIME = threading.Lock()  # scanpy's parallel kernels abort the process when two threads enter them.


def find_doublets(dataset: Dataset, filters: Filters, progress: Progress = silent) -> Result:
    """`doublet_score` and `doublet_status`. Each sample is scored alone, since only its own cells can pair up."""
    kept = kept_cells(dataset, filters)
    scores, done = np.full(dataset.n_cells, np.nan, np.float32), 0
    for sample in np.unique(dataset.sample_codes):
        cells = np.random.default_rng(0).permutation(np.flatnonzero(kept & (dataset.sample_codes == sample)))
        for part in np.array_split(cells, len(cells) // CELLS_PER_RUN + 1) if len(cells) >= MIN_CELLS else ():
            progress(done / kept.sum(), "Comparing the cells with simulated doublets")
            scores[np.sort(part)] = _scrublet(dataset, np.sort(part))
            done += len(part)
    if np.isnan(scores).all():
        raise InputError(
            f"Doublets can be found only in a sample of at least {MIN_CELLS} cells that pass the filters, with some "
            "hundreds of genes. This data has no such sample."
        )
    status = pd.Categorical(np.where(kept, "not tested", "filtered"), ["doublet", "singlet", "not tested", "filtered"])
    table = pd.DataFrame({"doublet_score": scores.round(3), "doublet_status": status})
    origin = Origin(methods="", options={"sample_column": dataset.sample_column}, filters=filters)
    return with_threshold(Result(table, origin), THRESHOLD)


def with_threshold(result: Result, threshold: float) -> Result:
    """Cells whose score is above the threshold are doublets."""
    table, options = result.table, result.origin.options | {"threshold": threshold}
    scores = table["doublet_score"]
    status = table["doublet_status"].mask(scores.notna(), "singlet").mask(scores > threshold, "doublet")
    samples = f" within each group of “{options['sample_column']}”" if options["sample_column"] else ""
    methods = f"Doublets were scored{samples} with Scrublet (Wolock et al. 2019) in scanpy {version('scanpy')}"
    origin = result.origin.replace(methods=f"{methods}, and called above {threshold:g}.", options=options)
    return replace(result, table=table.assign(doublet_status=status), origin=origin)


def _scrublet(dataset: Dataset, cells: np.ndarray) -> np.ndarray:
    """NaN for a cell with hardly any genes, and for all if too few genes vary."""
    with importing:
        import anndata
        import scanpy

    data = anndata.AnnData(dataset.matrix[cells].maximum(0))
    try:
        with _ONE_RUN_AT_A_TIME, np.errstate(invalid="ignore"):  # It divides by the number of calls, which may be 0.
            scanpy.pp.scrublet(data, threshold=THRESHOLD, use_approx_neighbors=False, verbose=False)
    except ValueError:
        return np.full(len(cells), np.nan)
    return data.obs["doublet_score"].to_numpy()
