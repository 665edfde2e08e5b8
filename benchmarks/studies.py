"""The studies on which the default method is fitted and measured, without their labels and with each cell's truth."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import anndata as ad
import numpy as np
import pandas as pd
import scipy.sparse as sp

from benchmarks.labelled import SHARED, classes_of, unlabelled
from roshi_core.model.annotation import Annotation
from roshi_core.model.dataset import Dataset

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
SORTED = ("kang_ifnb", "mouse_cortex_zeisel", "vangalen_bm", "gut_mca", "breast_wu", "pancreas_nuclei_and_cells")
SITES = {
    "breast": "breast", "gut": "gut stomach", "kidney": "kidney", "lung": "lung", "nsclc": "lung", "liver": "liver",
    "oligodendrocytes": "brain", "olfactory": "brain", "hypothalamus": "brain", "cortex": "brain", "cerebrum": "brain",
    "pancreas": "pancreas", "heart": "heart", "melanoma": "skin", "retina": "eye", "testis": "testis",
    "prostate": "prostate", "ileum": "gut", "rectum": "gut", "placenta": "placenta", "muscle": "muscle fat bone",
}  # fmt: skip
"""By a word of a study's name: the atlas's tissues that it was taken from."""
MOST_CELLS = 4000


class Study(NamedTuple):
    name: str
    source: str
    """The publication or organ. All that comes from one is held out together."""
    kind: str
    """`tissues`, `classic`, `organs` (cells drawn from mean profiles) or `sorted` (one type of a study alone)."""
    dataset: Dataset
    truth: np.ndarray
    """Per cell: a class such as T/CD4/naive, where a|b means either, or nothing."""

    @property
    def tissues(self) -> set[str]:
        """Empty if they are not known."""
        return {tissue for word in self.source.split("_") for tissue in SITES.get(word, "").split()}


def studies() -> Iterator[Study]:
    for name in (*TISSUES, *CLASSIC):
        cells = ad.read_h5ad(SHARED / ("tissues" if name in TISSUES else "labelled") / f"{name}.h5ad")
        cells = cells[:: -(-cells.n_obs // MOST_CELLS)].copy()
        truth = (
            cells.obs["truth"]
            if name in TISSUES
            else classes_of(cells.obs["cell_type_ontology_term_id"], "fine_classes")
        )
        truth = truth.astype(str).to_numpy()
        yield Study(name, name, "tissues" if name in TISSUES else "classic", unlabelled(cells), truth)
        sizes = pd.Series(truth[truth != ""]).value_counts()
        for alone in sizes.index[sizes >= 80][: 4 * (name in SORTED)]:
            chosen = np.flatnonzero(truth == alone)[:400]
            yield Study(f"{name} {alone}", name, "sorted", unlabelled(cells[chosen].copy()), truth[chosen])
    for path in sorted((SHARED / "organs").glob("*.h5ad")):
        means = ad.read_h5ad(path)
        yield Study(
            path.stem, path.stem, "organs", drawn(means), np.repeat(means.obs["truth"].astype(str).to_numpy(), 40)
        )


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


def judged(study: Study, annotation: Annotation) -> pd.DataFrame:
    """A row for each cell with a truth."""
    classes = classes_of([annotation.ontology_id(label) for label in annotation.labels], "fine_classes").to_numpy()
    table = pd.DataFrame(
        {"truth": study.truth, "class": classes[annotation.codes], "confidence": annotation.confidence}
    )
    table = table.assign(label=annotation.at_depth())[study.truth != ""]
    verdicts = [verdict(truth, given) for truth, given in zip(table["truth"], table["class"], strict=True)]
    return table.join(pd.DataFrame(verdicts, table.index, ["lineage", "exact", "wrong"]))
