"""How often the default copy-number call is right: real tumours, healthy lineages, and simulated clones.

Run as `python -m benchmarks.copy_number_calls [tumours] [healthy] [simulated] [--cells N]`. Needs ../shared/data.
"""

from collections.abc import Iterator

import anndata as ad
import click
import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score

from benchmarks.labelled import cut, study
from roshi_core.knowledge.genes.positions import gene_positions
from roshi_core.methods.copy_number.check import check_copy_number
from roshi_core.methods.copy_number.lineages import MIN_NORMAL_CELLS
from roshi_core.methods.copy_number.normal_cells import NormalCells
from roshi_core.model.dataset import Dataset
from roshi_core.read.load import dataset_from_anndata
from roshi_core.support.sampling import some

TUMOURS = ("melanoma_tirosh", "oligodendroglioma_tirosh", "nsclc_zilionis", "breast_copykat")
HEALTHY = (
    "pbmc3k", "kang_ifnb", "zheng_sorted", "teaseq_pbmc", "vangalen_bm", "mouse_cortex_zeisel", "pancreas_baron_human",
)  # fmt: skip
# Chromosome, from and to in megabases, and copies.
KARYOTYPES = {
    "1p lost": [("chr1", 0, 120, 1)],
    "1q gained": [("chr1", 140, 999, 3)],
    "7 gained, 10 lost": [("chr7", 0, 999, 3), ("chr10", 0, 999, 1)],
    "six arms": [
        ("chr1", 140, 999, 3), ("chr3", 0, 90, 1), ("chr8", 46, 999, 3), ("chr13", 0, 999, 1), ("chr16", 37, 999, 1),
        ("chr17", 27, 999, 3),
    ],
}  # fmt: skip
CHANGED_LINEAGE = {"pbmc3k": "mono-mac", "pancreas_baron_human": "beta", "mouse_cortex_zeisel": "neuron"}


def read(name: str, cells: int) -> tuple[ad.AnnData, np.ndarray]:
    data = study(name)
    data = data[some(np.arange(data.n_obs), cells)].copy()
    return data, cut(data.obs["truth"], 1).astype(str)


def run(dataset: Dataset, normal: np.ndarray, samples: pd.Series | None = None) -> tuple[np.ndarray, np.ndarray]:
    table = check_copy_number(dataset, NormalCells.of_mask(normal), samples=samples).table
    return table["cnv_score"].to_numpy(), (table["cnv_status"] == "cnv").to_numpy()


def tumours(cells: int) -> Iterator[dict]:
    """Half of the normal cells are declared; or a whole lineage is not; or the malignant cells are taken away."""
    for name in TUMOURS:
        data, lineage = read(name, cells)
        dataset, malignant = dataset_from_anndata(data), data.obs["malignant"].to_numpy(bool)
        half = ~malignant & (np.random.default_rng(1).random(data.n_obs) < 0.5)
        largest = pd.Series(lineage[~malignant]).mode()[0]
        cases = {
            "half of the normal cells": (half, None),
            "the same, by patient": (half, data.obs["patient"]),
            "one normal lineage": (~malignant & (lineage == largest), None),
            "15% of the normal are tumour": (half | (malignant & (np.cumsum(malignant) <= 0.18 * half.sum())), None),
        }
        for case, (normal, samples) in cases.items():
            score, called = run(dataset, normal, samples)
            tested = malignant | ~normal
            auc = roc_auc_score(malignant[tested], score[tested]) if (tested & ~malignant).any() else np.nan
            yield {
                "data": name,
                "case": case,
                "auc": auc,
                "found": called[malignant].mean(),
                "false": called[~malignant].mean(),
            }
        called = run(dataset_from_anndata(data[~malignant].copy()), half[~malignant])[1]
        yield {"data": name, "case": "no malignant cells", "false": called.mean()}


def healthy(cells: int) -> Iterator[dict]:
    """Each lineage is held out of the normal cells in turn, and then is the only normal one, with the fewest cells."""
    for name in HEALTHY:
        data, lineage = read(name, cells)
        dataset, shares = dataset_from_anndata(data), {"held out": [], "only normal": [], "own sample": []}
        for held in (lineage == kind for kind in np.unique(lineage)):
            if held.sum() >= MIN_NORMAL_CELLS:
                few = np.isin(np.arange(len(held)), some(np.flatnonzero(held), MIN_NORMAL_CELLS))
                shares["held out"].append(run(dataset, ~held)[1][held].mean())
                shares["own sample"].append(run(dataset, ~held, pd.Series(held))[1][held].mean())
                shares["only normal"].append(run(dataset, few)[1][~held].mean())
        for case, called in shares.items():
            yield {"data": name, "case": case, "runs": len(called), "false": np.mean(called), "worst": max(called)}


def with_changes(data: ad.AnnData, carriers: np.ndarray, karyotype: list[tuple[str, int, int, int]]) -> ad.AnnData:
    """Every count is kept with a chance of its gene's copies over three, so all cells lose a third of their depth."""
    genes, copies = gene_positions(dataset_from_anndata(data).genes), np.full(data.n_vars, 2)
    for chromosome, start, end, number in karyotype:
        copies[(genes["chromosome"] == chromosome) & genes["start"].between(start * 1e6, end * 1e6)] = number
    counts = data.X.tocoo(copy=True)
    chance = np.where(carriers[counts.row], copies[counts.col], 2) / 3
    counts.data = np.random.default_rng(0).binomial(counts.data.astype(int), chance).astype(np.float32)
    return ad.AnnData(counts.tocsr(), obs=data.obs[[]], var=data.var)


def simulated(cells: int) -> Iterator[dict]:
    """A lineage that is not among the normal cells gets changes: all of it, or ten cells, alone or not."""
    for name, changed in CHANGED_LINEAGE.items():
        data, lineage = read(name, cells)
        in_lineage = lineage == changed
        normal = ~in_lineage & (np.random.default_rng(0).random(data.n_obs) < 0.5)
        ten, everyone = in_lineage & (np.cumsum(in_lineage) <= 10), np.ones(data.n_obs, bool)
        cases = {
            "whole lineage": (in_lineage, everyone),
            "ten alone": (ten, ten | ~in_lineage),
            "ten among kin": (ten, everyone),
        }
        for karyotype, changes in KARYOTYPES.items():
            for case, (carriers, kept) in cases.items():
                cells_left = with_changes(data, carriers, changes)[kept].copy()
                called = run(dataset_from_anndata(cells_left), normal[kept])[1]
                found, false = called[carriers[kept]].mean(), called[~carriers[kept]].mean()
                yield {"data": name, "changes": karyotype, "case": case, "found": found, "false": false}


PARTS = {part.__name__: part for part in (tumours, healthy, simulated)}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option("--cells", default=3000, show_default=True, help="The most cells to take from a dataset.")
def main(parts: tuple[str, ...], cells: int) -> None:
    for name in parts or PARTS:
        print(pd.DataFrame(PARTS[name](cells)).round(3).to_string(index=False, na_rep="-"), flush=True)


if __name__ == "__main__":
    main()
