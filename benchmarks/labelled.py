"""The labelled public studies in `../shared`, and how a labelling of them is scored."""

from functools import cache
from pathlib import Path

import anndata as ad
import numpy as np
import pandas as pd

SHARED = Path(__file__).resolve().parents[2] / "shared" / "data"
# Per level: the true classes that it covers, and how many parts of a class such as T/CD4/naive must match.
LEVELS = {
    "lineage": ("", 1),
    "CD4 or CD8": ("T/", 2),
    "T state": ("T/", 3),
    "monocyte subset": ("mono-mac/monocyte/", 3),
}


def study(name: str) -> ad.AnnData:
    return ad.read_h5ad(SHARED / "labelled" / f"{name}.h5ad")


@cache
def _classes() -> pd.Series:
    return pd.read_csv(SHARED.parent / "checks" / "classes.tsv", sep="\t", index_col=0)["class"]


def classes_of(ontology_ids: object) -> pd.Series:
    return pd.Series(np.asarray(ontology_ids, object)).map(_classes()).fillna("")


def cut(classes: pd.Series, depth: int) -> np.ndarray:
    return classes.astype(str).str.split("/").str[:depth].str.join("/").to_numpy()


def accuracy(truth: pd.Series, predicted: pd.Series) -> dict[str, float]:
    """The share of cells that are right, at each level with 100 cells and two classes. No label counts as wrong."""
    truth, figures = truth.astype(str), {}
    for level, (prefix, depth) in LEVELS.items():
        known = ((truth != "") & truth.str.startswith(prefix) & (truth.str.count("/") >= depth - 1)).to_numpy()
        true, got = cut(truth, depth)[known], cut(predicted, depth)[known]
        if len(true) >= 100 and len(set(true)) > 1:
            figures[level] = float((true == got).mean())
    return figures
