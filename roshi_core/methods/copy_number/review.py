"""The calls set against the labels, and summaries of the profiles that are small enough to draw."""

import numpy as np
import pandas as pd

from roshi_core.embedding.layout import map_of_points
from roshi_core.methods.copy_number.check import CALL_COLOURS, CopyNumber
from roshi_core.methods.copy_number.genome import blocks
from roshi_core.methods.copy_number.normal_cells import is_malignant, may_be_malignant
from roshi_core.methods.copy_number.ward import MAX_TREE_CELLS
from roshi_core.model.annotation import Annotation
from roshi_core.statistics.components import Components
from roshi_core.support.crosstab import crosstab
from roshi_core.support.progress import Progress
from roshi_core.support.sampling import some

HEATMAP_ROWS = 300
MIN_ROWS_PER_GROUP = 12
MAX_GROUPS = 24
MAX_NORMAL_BANDS = 6
CLONES_SHARE = 0.75
NO_CNV = "No CNV"
MIN_CELLS_PER_ROW = 8
CELLS_PER_ROW = 20
MAP_COMPONENTS = 20


def calls_by_label(annotation: Annotation, table: pd.DataFrame) -> pd.DataFrame:
    """Numbers of cells, with a row per label that occurs and a column per call."""
    counts = crosstab(annotation.at_depth(), pd.Categorical(table["cnv_status"], list(CALL_COLOURS)))
    return counts[counts.any(axis=1)]


def disagreeing_cells(annotation: Annotation, table: pd.DataFrame) -> np.ndarray:
    """True for each cell without CNV in a tumour's type, or with CNV in any other. Given labels are settled.

    A type is a tumour's if its name says so, or if it may be malignant and most of its cells have CNV.
    """
    called, uncalled = ((table["cnv_status"] == call).to_numpy() & ~annotation.is_given for call in ("cnv", "no_cnv"))
    lead = np.bincount(annotation.codes, called.astype(int) - uncalled, len(annotation.labels))
    is_tumour = [
        is_malignant(annotation, label) or (more > 0 and may_be_malignant(annotation, label))
        for label, more in zip(annotation.labels, lead, strict=True)
    ]
    return np.where(np.take(is_tumour, annotation.codes), uncalled, called) & annotation.cells_under(None)


def heatmap_rows(result: CopyNumber, types: pd.Categorical) -> tuple[np.ndarray, pd.DataFrame]:
    """Rows by windows, and their bands from the top: `clone` (or the call), commonest `type`, `cells` and `rows`.

    The clones come first and get most of the rows, however few their cells. A row is the mean of several cells, since
    one cell's noise looks like a change. A small band repeats its rows.
    """
    table, bands = result.table, []
    status, clone = table["cnv_status"], table["cnv_clone"]
    bands += [(name, np.flatnonzero(clone == name)) for name in clone.cat.categories[:MAX_GROUPS]]
    bands.append(("CNV", np.flatnonzero((status == "cnv") & ~clone.isin(clone.cat.categories[:MAX_GROUPS]))))
    normal = pd.Series(types)[status == "no_cnv"]
    with_band = normal.value_counts().loc[lambda cells: cells >= MIN_CELLS_PER_ROW].index[:MAX_NORMAL_BANDS]
    bands += [(NO_CNV, normal.index[normal == name].to_numpy()) for name in with_band]
    bands.append((NO_CNV, normal.index[~normal.isin(with_band)].to_numpy()))
    bands = [(name, cells) for name, cells in bands if len(cells)]
    is_normal, weights = np.array([name == NO_CNV for name, _ in bands]), np.sqrt([len(cells) for _, cells in bands])
    rows, about = [], []
    for (name, cells), weight in zip(bands, weights, strict=True):
        share = (1 - CLONES_SHARE if name == NO_CNV else CLONES_SHARE) / weights[is_normal == (name == NO_CNV)].sum()
        count = max(MIN_ROWS_PER_GROUP * (1 if name == NO_CNV else 2), round(HEATMAP_ROWS * share * weight))
        shown = some(cells, count * CELLS_PER_ROW)
        parts = np.array_split(shown, np.clip(len(shown) // MIN_CELLS_PER_ROW, 1, count))
        means = [result.profiles[part].mean(axis=0, dtype=np.float32) for part in parts]
        rows += [means[row * len(means) // count] for row in range(count)]
        kinds = types[cells].value_counts()
        about.append((name, kinds.idxmax(), kinds.max() / len(cells), len(cells), count))
    return np.array(rows), pd.DataFrame(about, columns=["clone", "type", "type_share", "cells", "rows"])


def heatmap_scale(rows: np.ndarray, bands: pd.DataFrame) -> tuple[float, float]:
    """The size of shift that cells without CNV reach too, which stays white, and the size that gets full colour."""
    is_normal, sizes = (bands["clone"] == NO_CNV).repeat(bands["rows"]).to_numpy(), np.abs(rows)
    noise = float(np.quantile(sizes[is_normal], 0.9)) if is_normal.any() else 0
    if is_normal.all():
        return noise, max(8 * noise, 1e-6)
    limit = max(float(np.quantile(sizes[~is_normal], 0.99)), 1e-6)
    return min(noise, limit / 4), limit


def profile_map(result: CopyNumber, progress: Progress) -> np.ndarray:
    """A quick layout of the profiles, with NaN for cells that have none."""
    cells = np.flatnonzero(result.profiles.any(axis=1))
    components = Components(result.profiles[some(cells, MAX_TREE_CELLS)].astype(np.float32), MAP_COMPONENTS)
    points = np.concatenate([components.project(result.profiles[cells[block]]) for block in blocks(len(cells))])
    coordinates = np.full((len(result.profiles), 2), np.nan, np.float32)
    coordinates[cells] = map_of_points(points, progress)
    return coordinates
