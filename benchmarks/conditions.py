"""The test of genes: its time beside `annotate` and PyDESeq2, and what it finds among shuffled donors.

Run as `python -m benchmarks.conditions`. The shuffles need ../shared/data.
"""

import timeit
import warnings
from collections.abc import Callable, Iterator
from itertools import islice

import anndata as ad
import click
import numpy as np
import pandas as pd

import roshi_core
from benchmarks.data import grown
from benchmarks.labelled import SHARED
from benchmarks.measure import empty_folder, machine, measured, report

COLUMNS = {"sample": "sample", "condition": "condition", "labels": "type"}


def pydeseq2(cells: ad.AnnData, tested: pd.DataFrame) -> Iterator[float]:
    """PyDESeq2 as it comes, on the same types and genes. Yields the seconds of each type."""
    import scanpy as sc
    from pydeseq2.dds import DeseqDataSet
    from pydeseq2.ds import DeseqStats

    for name, genes in tested.groupby("type")["gene"]:
        of_type = cells[cells.obs["type"] == name, cells.var_names.isin(genes)]
        sums = sc.get.aggregate(of_type, ["sample", "condition"], "sum")
        sums = sums[sums.obs["sample"].map(of_type.obs["sample"].value_counts()).to_numpy(int) >= 10]
        counts = pd.DataFrame(sums.layers["sum"].astype(int), sums.obs_names, sums.var_names)
        with measured() as run:
            data = DeseqDataSet(counts=counts, metadata=sums.obs, size_factors_fit_type="poscounts", quiet=True)
            data.deseq2()
            DeseqStats(data, ["condition", "treated", "control"], quiet=True).summary()
        print(f"  PyDESeq2, {name}, {len(genes):,} genes: {run.seconds:.1f} s", flush=True)
        yield run.seconds


def best_seconds(work: Callable[[], object]) -> float:
    return min(timeit.repeat(work, "import gc; gc.enable()", number=1, repeat=2))


def time_it(n_cells: int, peer_types: int | None) -> None:
    cells = ad.read_h5ad(grown(n_cells))
    cells.obs["condition"] = np.where(cells.obs["sample"].cat.codes % 2, "treated", "control")
    cells.obs["type"] = cells.obs["source_label"]
    annotate = best_seconds(empty_folder("ROSHI_HOME")(lambda: roshi_core.annotate(cells.copy())))
    tested = roshi_core.compare(cells, what="genes", **COLUMNS).dropna(subset="p")
    ours = best_seconds(lambda: roshi_core.compare(cells, what="genes", **COLUMNS))
    print(f"{tested['type'].nunique()} types, {len(tested):,} tests: {ours:.2f} s. annotate: {annotate:.2f} s")
    report("Time over annotate's", ours / annotate, at_most=3)
    if peer := list(islice(pydeseq2(cells, tested), peer_types)):
        report(f"PyDESeq2's time for {len(peer)} types over Roshi's for all", sum(peer) / ours, at_least=20)


def shuffle_donors(draws: int) -> None:
    """Nehar-Belaid's patients and controls, put in two groups at random."""
    cells, rng = ad.read_h5ad(SHARED / "tissues" / "lupus_subsets.h5ad"), np.random.default_rng(0)
    cells.obs["type"], (donor_of_cell, donors) = cells.obs["label_major"], pd.factorize(cells.obs["sample"])
    tables = []
    for _ in range(draws):
        cells.obs["condition"] = np.where(rng.permutation(len(donors)) % 2, "treated", "control")[donor_of_cell]
        tables.append(roshi_core.compare(cells, what="genes", **COLUMNS).dropna(subset="p"))
    report("Share of p-values below 0.05", (pd.concat(tables)["p"] < 0.05).mean(), at_most=0.06)
    report("Share of shuffles with any finding", np.mean([table["adjusted_p"].min() < 0.05 for table in tables]))


@click.command()
@click.option("--cells", default=10_000)
@click.option("--shuffles", default=100)
@click.option("--peer-types", type=int, help="Stop PyDESeq2 after this many types. All take many minutes.")
def main(cells: int, shuffles: int, peer_types: int | None) -> None:
    warnings.simplefilter("ignore")
    print(machine())
    if shuffles:
        shuffle_donors(shuffles)
    if cells:
        time_it(cells, peer_types)


if __name__ == "__main__":
    main()
