"""How well markers that are suggested in one study mark the same cells of another.

Run as `python -m benchmarks.suggested_markers`. Needs ../shared/data. No study here went into the housekeeping genes.
"""

from itertools import permutations

import anndata as ad
import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score

from benchmarks.labelled import SHARED
from roshi_core.analysis.states.calls import call_state
from roshi_core.analysis.states.learn import fitted_state, state_genes
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.model.dataset import Dataset
from roshi_core.model.recipe import Recipe
from roshi_core.model.states import State
from roshi_core.read.load import dataset_from_anndata
from roshi_core.statistics.suggest import suggest_markers
from roshi_core.work.choose_recipe import choose_recipe

STUDIES = (
    "labelled/sadefeldman_til", "labelled/wu_tcells", "labelled/zheng_sorted", "labelled/teaseq_pbmc",
    "labelled/vangalen_bm", "labelled/nsclc_zilionis", "tissues/breast_wu", "tissues/gut_mca",
    "tissues/head_neck_puram",
)  # fmt: skip
GROUPS = {
    "cycling": ("label", ".*(cell-cycle|Cycling|Mitosis|Proliferating)"),
    **{name: ("truth", name) for name in ("B", "NK", "T/CD8", "T/CD4/regulatory", "mono-mac", "plasma", "cDC")},
}
CELLS_TO_LEARN_FROM, CELLS_TO_FIND = 15, 3


def learnt(dataset: Dataset, cells: np.ndarray, group: str) -> State | None:
    """Cycling is learnt as the app makes a state. A type's markers are scored as a list with the default threshold."""
    if group != "cycling":
        return State(name=group, genes=genes) if (genes := suggest_markers(dataset, cells)) else None
    annotation = annotate_dataset(dataset, choose_recipe(dataset))
    return fitted_state(dataset, annotation, cells, State(name=group, genes=state_genes(dataset, annotation, cells)))


def transfers(datasets: dict[str, Dataset]) -> pd.DataFrame:
    """`found` and `false` are the shares of the group and of the rest that the list marks as a state."""
    rows = []
    for group, (column, pattern) in GROUPS.items():
        cells = {
            name: study.obs[column].astype(str).str.match(pattern).to_numpy(bool) for name, study in datasets.items()
        }
        for source, target in permutations(datasets, 2):
            if cells[source].sum() >= CELLS_TO_LEARN_FROM and (true := cells[target]).sum() >= CELLS_TO_FIND:
                if not (state := learnt(datasets[source], cells[source], group)):
                    continue
                call = call_state(datasets[target], Recipe(), state)
                auc = np.nan if call.problem else roc_auc_score(true, call.scores)
                rows.append((group, source, target, auc, call.cells[true].mean(), call.cells[~true].mean()))
    return pd.DataFrame(rows, columns=["group", "source", "target", "auc", "found", "false"])


def read_studies() -> dict[str, Dataset]:
    return {name.split("/")[1]: dataset_from_anndata(ad.read_h5ad(SHARED / f"{name}.h5ad")) for name in STUDIES}


if __name__ == "__main__":
    table = transfers(read_studies())
    print(table.query("group == 'cycling'").round(2).to_string(index=False))
    print(table.groupby("group")[["auc", "found", "false"]].mean().round(3))
