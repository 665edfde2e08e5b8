"""How well doublets are found where cell hashing tells the truth, and how many deep cells are called.

Run as `python -m benchmarks.doublets`. Needs ../shared/data.
"""

import anndata as ad
import scanpy as sc
from sklearn.metrics import roc_auc_score

from benchmarks.labelled import SHARED, study
from benchmarks.measure import report
from roshi_core.methods.doublets import THRESHOLD, find_doublets
from roshi_core.model.settings import Filters
from roshi_core.read.load import dataset_from_anndata


def main() -> None:
    hashed = ad.read_h5ad(SHARED / "tissues" / "hashed_cell_lines.h5ad")
    true = (hashed.obs["label"] == "Doublet").to_numpy()
    table = find_doublets(dataset_from_anndata(hashed), Filters()).table
    called = (table["doublet_status"] == "doublet").to_numpy()
    report("AUC", roc_auc_score(true, table["doublet_score"]))
    sc.pp.scrublet(hashed, threshold=THRESHOLD)
    report("AUC of scanpy's Scrublet", roc_auc_score(true, hashed.obs["doublet_score"]))
    report("Share of the true doublets that are called", called[true].mean())
    report("Share of the calls that are true", true[called].mean())
    deep = find_doublets(dataset_from_anndata(study("mouse_cortex_zeisel")), Filters()).table
    report("Share of deep cortex cells that are called", (deep["doublet_status"] == "doublet").mean())


if __name__ == "__main__":
    main()
