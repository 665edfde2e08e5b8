"""The studies on which the default method is fitted and measured, without their labels and with each cell's truth."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import anndata as ad
import numpy as np
import pandas as pd
import scanpy as sc
import scipy.sparse as sp

from benchmarks.labelled import CLASSIC, SHARED, TISSUES, classes_of, unlabelled
from benchmarks.labelled import study as read_study
from roshi_core.model.annotation import Annotation
from roshi_core.model.dataset import Dataset
from roshi_core.model.panel import CellType

SORTED = ("kang_ifnb", "mouse_cortex_zeisel", "vangalen_bm", "gut_mca", "breast_wu", "pancreas_nuclei_and_cells")
CUT = str.split(
    "pbmc3k breast_wu gut_mca kidney_tabula_muris lung_immune_mouse vangalen_bm nsclc_zilionis mouse_cortex_zeisel "
    "pancreas_baron_human liver_aizarani kang_ifnb heart_tabula_muris"
)
SITES = {
    "breast": "breast", "gut": "gut stomach", "kidney": "kidney", "lung": "lung", "nsclc": "lung", "liver": "liver",
    "oligodendrocytes": "brain", "olfactory": "brain", "hypothalamus": "brain", "cortex": "brain", "cerebrum": "brain",
    "pancreas": "pancreas", "heart": "heart", "melanoma": "skin", "retina": "eye", "testis": "testis",
    "prostate": "prostate", "ileum": "gut", "rectum": "gut", "placenta": "placenta", "muscle": "muscle fat bone",
}  # fmt: skip
"""By a word of a study's name: the atlas's tissues that it was taken from."""
DEVELOPING = {"embryo", "fetal", "weinreb", "placenta", "decidua"}
MOST_CELLS = 4000
SCORES = ["lineage", "exact", "wrong"]


class Study(NamedTuple):
    name: str
    source: str
    """The publication or organ. All that comes from one is held out together."""
    kind: str
    """`tissues`, `classic`, `organs` (cells drawn from mean profiles), `sorted` (one type of a study alone) or `cut`
    (a study's variable genes alone)."""
    dataset: Dataset
    truth: np.ndarray
    """Per cell: a class such as T/CD4/naive, where a|b means either, or nothing."""

    def may_hold(self, cell_type: CellType) -> bool:
        """Whether the type occurs in the study's tissues, if they are known, and at its stage."""
        words = set(self.source.split("_"))
        tissues = {tissue for word in words for tissue in SITES.get(word, "").split()}
        is_here = not (tissues and cell_type.tissues) or bool({*tissues, "blood", "tumour"} & set(cell_type.tissues))
        return is_here and (not cell_type.stages or bool(words & DEVELOPING))


def published_studies() -> Iterator[Study]:
    """Those of the kinds `tissues` and `classic`."""
    for name in (*TISSUES, *CLASSIC):
        cells = _thinned(name)
        yield Study(name, name, "tissues" if name in TISSUES else "classic", unlabelled(cells), _truth(name, cells))


def _truth(name: str, cells: ad.AnnData) -> np.ndarray:
    truth = cells.obs["truth"] if name in TISSUES else classes_of(cells.obs["cell_type_ontology_term_id"])
    return truth.astype(str).to_numpy()


def _thinned(name: str) -> ad.AnnData:
    cells = read_study(name)
    return cells[:: -(-cells.n_obs // MOST_CELLS)].copy()


def studies() -> Iterator[Study]:
    for study in published_studies():
        yield study
        name, truth = study.name, study.truth
        sizes = pd.Series(truth[truth != ""]).value_counts()
        for alone in sizes.index[sizes >= 80][: 4 * (name in SORTED)]:
            chosen = np.flatnonzero(truth == alone)[:400]
            yield Study(f"{name} {alone}", name, "sorted", unlabelled(_thinned(name)[chosen].copy()), truth[chosen])
    for number, name in enumerate(CUT):
        cells = with_variable_genes(_thinned(name)[:1500], 1000 if number % 2 else 2000)
        yield Study(f"{name} cut", name, "cut", unlabelled(cells), _truth(name, cells))
    for path in sorted((SHARED / "organs").glob("*.h5ad")):
        means = ad.read_h5ad(path)
        yield Study(
            path.stem, path.stem, "organs", drawn(means), np.repeat(means.obs["truth"].astype(str).to_numpy(), 40)
        )


def with_variable_genes(cells: ad.AnnData, count: int) -> ad.AnnData:
    logged = ad.AnnData(cells.X.astype(np.float32))
    sc.pp.normalize_total(logged, target_sum=1e4)
    genes = sc.pp.highly_variable_genes(sc.pp.log1p(logged, copy=True), n_top_genes=count, inplace=False)
    return cells[:, genes["highly_variable"].to_numpy()].copy()


def drawn(means: ad.AnnData) -> Dataset:
    """Forty cells of about 3,000 counts from each profile, with bursts."""
    rng, blocks = np.random.default_rng(1), []
    for profile in means.X:
        expected = np.outer(rng.lognormal(np.log(3000), 0.4, 40), profile / profile.sum())
        blocks.append(sp.csr_matrix(rng.negative_binomial(3, 3 / (3 + expected)), dtype=np.float32))
    counts = sp.vstack(blocks, "csr")
    return unlabelled(ad.AnnData(counts, pd.DataFrame(index=list(map(str, range(counts.shape[0])))), means.var))


@cache
def verdict(truth: str, label: str) -> tuple[bool, bool, bool]:
    """Whether a class has the true lineage, is at least as fine as the truth, and contradicts it."""
    if not label:
        return False, False, False
    pairs = [[(given.split("/"), true.split("/")) for true in truth.split("|")] for given in label.split("|")]
    return (
        all(any(given[0] == true[0] for given, true in options) for options in pairs),
        all(any(given[: len(true)] == true for given, true in options) for options in pairs),
        not any(given[: len(true)] == true[: len(given)] for options in pairs for given, true in options),
    )


def verdicts(truth: np.ndarray, classes: np.ndarray) -> pd.DataFrame:
    """A row for each cell with a truth. A class that is true but too broad, or none, is neither exact nor wrong."""
    known = np.flatnonzero(truth != "")
    return pd.DataFrame(list(map(verdict, truth[known], classes[known])), known, SCORES)


def judged(study: Study, annotation: Annotation) -> pd.DataFrame:
    """A row for each cell with a truth."""
    classes = classes_of([annotation.ontology_id(label) for label in annotation.labels]).to_numpy()
    table = pd.DataFrame(
        {"truth": study.truth, "class": classes[annotation.codes], "confidence": annotation.confidence}
    )
    return table.assign(label=annotation.at_depth()).join(verdicts(study.truth, classes[annotation.codes]), how="inner")
