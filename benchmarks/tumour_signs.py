"""How often the verdict says that cells may be malignant: `python -m benchmarks.tumour_signs`. Needs ../shared/data."""

from collections.abc import Iterator
from time import process_time

import anndata as ad
import numpy as np
import pandas as pd

from benchmarks.labelled import SHARED, unlabelled
from benchmarks.studies import MOST_CELLS, drawn
from roshi_core.analysis.choose_panel import fitted_panel
from roshi_core.analysis.tumour_signs import tumour_signs
from roshi_core.methods.copy_number.normal_cells import suspected_cells
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.model.dataset import Dataset
from roshi_core.model.recipe import Recipe

CANCER_THROUGHOUT = ("hashed_cell_lines",)


def studies() -> Iterator[tuple[str, Dataset, np.ndarray]]:
    """Each with the mask of its malignant cells."""
    for path in sorted([*SHARED.glob("labelled/*.h5ad"), *SHARED.glob("tissues/*.h5ad")]):
        cells = ad.read_h5ad(path)
        cells = cells[:: -(-cells.n_obs // MOST_CELLS)].copy()
        by_label = cells.obs["label"].astype(str).str.contains("(?i)^cancer|^tumor") | (path.stem in CANCER_THROUGHOUT)
        yield path.stem, unlabelled(cells), cells.obs.get("malignant", by_label).to_numpy(bool)
    for path in sorted(SHARED.glob("organs/*.h5ad")):
        dataset = drawn(ad.read_h5ad(path))
        yield path.stem, dataset, np.zeros(dataset.n_cells, bool)


def measured(name: str, case: str, dataset: Dataset, malignant: np.ndarray) -> Iterator[dict]:
    """A whole study is followed by the parts of it that a user might have sorted."""
    start = process_time()
    annotation = annotate_dataset(dataset, Recipe(panel=fitted_panel(dataset).panel))
    labelled = process_time()
    signs = tumour_signs(dataset, annotation)
    named = malignant[signs.cells] if signs else malignant[:0]
    yield {
        "data": name,
        "case": case,
        "malignant": malignant.sum(),
        "named": len(named),
        "rightly": named.sum(),
        "labels_seconds": labelled - start,
        "signs_seconds": process_time() - labelled,
    }
    parts = {"tumour alone": malignant, "without the tumour": ~malignant & malignant.any()}
    parts["healthy suspects alone"] = suspected_cells(annotation) & ~malignant.any()
    for part, cells in parts.items():
        if case == "whole" and 30 <= cells.sum() < len(cells):
            yield from measured(name, part, dataset.subset(np.flatnonzero(cells)), malignant[cells])


if __name__ == "__main__":
    table = pd.DataFrame(row for name, *study in studies() for row in measured(name, "whole", *study))
    print(table[(table["malignant"] > 0) | (table["named"] > 0)].round(2).to_string(index=False))
    print((table["named"] > 0).groupby([table["malignant"] > 0, table["case"]]).agg(["sum", "size"]))
    print(table.filter(like="seconds").sum())
