import anndata as ad
import numpy as np
import pandas as pd
import pytest
import scanpy as sc
import scipy.sparse as sp
from sklearn.metrics import roc_auc_score

from roshi_core.methods.doublets import find_doublets, with_threshold
from roshi_core.model.settings import Filters
from roshi_core.read.load import dataset_from_anndata
from roshi_core.support.errors import InputError


def test_true_doublets_are_found_as_well_as_by_scrublet_itself(shared):
    cells = ad.read_h5ad(shared / "tissues" / "hashed_cell_lines.h5ad")
    table = find_doublets(dataset_from_anndata(cells), Filters()).table
    true = (cells.obs["label"] == "Doublet").to_numpy()
    sc.pp.scrublet(cells, threshold=0.25, use_approx_neighbors=False, random_state=1)
    assert roc_auc_score(true, table["doublet_score"]) > roc_auc_score(true, cells.obs["doublet_score"]) - 0.02
    assert table["doublet_score"].corr(cells.obs["doublet_score"].reset_index(drop=True)) > 0.9
    assert true[table["doublet_status"] == "doublet"].mean() > 0.75


def test_deep_cells_are_seldom_called(shared):
    cells = dataset_from_anndata(ad.read_h5ad(shared / "labelled" / "mouse_cortex_zeisel.h5ad"))
    assert (find_doublets(cells, Filters()).table["doublet_status"] == "doublet").mean() < 0.03


def test_each_sample_is_scored_alone_and_small_ones_not_at_all(demo):
    b_cells, monocytes = (
        demo.matrix[(demo.obs["source_label"] == name).to_numpy()] for name in ("B", "CD14 Monocytes")
    )
    mixed = sp.vstack([b_cells[:150], monocytes[:150], b_cells[150:159] + monocytes[150:159]])

    def scored(matrix, samples, **limits):
        obs = pd.DataFrame({"sample": samples}).rename(index=str)
        data = ad.AnnData(matrix.tocsr(), obs, pd.DataFrame(index=demo.genes.names))
        return find_doublets(dataset_from_anndata(data), Filters(**limits))

    alone = scored(mixed, ["a"] * 309)
    assert roc_auc_score(np.arange(309) >= 300, alone.table["doublet_score"]) > 0.8
    assert (with_threshold(alone, 0.1).table["doublet_status"] == "doublet").equals(alone.table["doublet_score"] > 0.1)
    together = scored(sp.vstack([mixed, demo.matrix[-150:]]), ["a"] * 309 + ["b"] * 120 + ["c"] * 30).table
    assert together[:309].equals(alone.table)
    assert (together["doublet_status"] == "not tested").tolist() == [False] * 429 + [True] * 30
    with pytest.raises(InputError, match="at least 100 cells that pass the filters"):
        scored(mixed, ["a"] * 309, min_genes=1500)
