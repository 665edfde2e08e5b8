"""The labelled public studies in `../shared`, and the classes in which their labels are compared."""

from functools import cache
from pathlib import Path

import anndata as ad
import numpy as np
import pandas as pd

from roshi_core.model.dataset import Dataset
from roshi_core.read.load import dataset_from_anndata

SHARED = Path(__file__).resolve().parents[2] / "shared" / "data"
TISSUES = str.split(
    "breast_wu gut_mca kidney_tabula_muris lung_immune_mouse oligodendrocytes_marques olfactory_bulb liver_senis "
    "lupus_subsets merfish_hypothalamus cosmx_lung pancreas_nuclei_and_cells head_neck_puram blood_onek1k "
    "t_subsets_gated liver_aizarani heart_tabula_muris marrow_stroma granulocytes_weinreb fetal_cortex_camp "
    "pancreas_embryo embryo_seqfish"
)
CLASSIC = str.split(
    "pbmc3k zheng_sorted kang_ifnb teaseq_pbmc vangalen_bm nsclc_zilionis melanoma_tirosh mouse_cortex_zeisel "
    "pancreas_baron_human wu_tcells sadefeldman_til"
)


def study(name: str) -> ad.AnnData:
    return ad.read_h5ad(SHARED / ("tissues" if name in TISSUES else "labelled") / f"{name}.h5ad")


def unlabelled(cells: ad.AnnData) -> Dataset:
    return dataset_from_anndata(ad.AnnData(cells.X, obs=cells.obs[[]], var=cells.var[[]]))


@cache
def _classes() -> pd.Series:
    return pd.read_csv(SHARED.parent / "checks" / "fine_classes.tsv", sep="\t", index_col=0)["class"]


def classes_of(ontology_ids: object) -> pd.Series:
    return pd.Series(np.asarray(ontology_ids, object)).map(_classes()).fillna("")


def cut(classes: pd.Series, depth: int) -> np.ndarray:
    return classes.astype(str).str.split("/").str[:depth].str.join("/").to_numpy()
