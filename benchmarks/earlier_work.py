"""Label a later batch like an earlier one: Roshi beside CellTypist and SingleR, all given the same labelled cells.

The earlier labels get names that no atlas knows. Each peer labels cells singly and by cluster, and is credited in each
study with the way that makes fewer errors. The peers' labels are kept on disk.
"""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import anndata as ad
import numpy as np
import pandas as pd

from benchmarks.immune_classifier import write_cells, write_query
from benchmarks.labelled import SHARED, unlabelled
from benchmarks.measure import report
from benchmarks.peers import IMMUNE
from roshi_core.analysis.references.reference import LabelledData
from roshi_core.methods.immclassifier.expression import Expression, at_common_depth
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.model.dataset import Dataset
from roshi_core.work.choose_recipe import choose_recipe

PEERS = ("CellTypist", "SingleR")
FEWEST_SCORED = 10
"""A label is scored if the earlier batch has this many cells of it."""


def batches() -> Iterator[tuple[str, ad.AnnData, ad.AnnData]]:
    """Every other condition, donor, region or sample is the earlier batch."""
    for file, column, step in (
        ("labelled/kang_ifnb", "condition", 4),
        ("tissues/pancreas_nuclei_and_cells", "study", 1),
        ("tissues/lupus_subsets", "batch", 1),
        ("tissues/oligodendrocytes_marques", "region", 1),
        ("tissues/gut_mca", "sample", 1),
    ):
        cells = ad.read_h5ad(SHARED / f"{file}.h5ad")[::step]
        values = cells.obs[column].astype(str)
        is_earlier = values.isin(["Tritschler et al. 2022"] if column == "study" else sorted(set(values))[::2])
        yield Path(file).name, cells[is_earlier].copy(), cells[~is_earlier].copy()
    cells = ad.read_h5ad(SHARED / "tissues/breast_wu.h5ad")
    shallow = cells[1::2].copy()
    shallow.X.data = np.random.default_rng(0).binomial(shallow.X.data.astype(int), 0.3).astype(np.float32)
    shallow.X.eliminate_zeros()
    yield "breast_wu", cells[::2].copy(), shallow


def peer_labels(earlier: Dataset, later: Dataset, folder: Path) -> Iterator[tuple[str, np.ndarray]]:
    expression = Expression.of(earlier)
    logs = at_common_depth(*expression.linear(np.arange(earlier.n_cells), expression.genes)).log1p()
    write_cells(logs, expression.genes, {"node": earlier.obs["kind"].to_numpy(str)}, folder / "earlier.h5ad")
    write_query(later, folder / "later.h5ad")
    job = {"query": str(folder / "later.h5ad"), "references": [str(folder / "earlier.h5ad")], "left out": []}
    for peer in PEERS:
        [found] = IMMUNE.kept_results([job | {"peer": peer, "threads": 1, "merged": True, "markers": 10}], folder)
        yield from ((peer, np.array(found[way])) for way in ("by cell", "by cluster"))


def scores(earlier: pd.DataFrame, later: pd.DataFrame, labels: np.ndarray) -> dict[str, float]:
    """Any earlier name is wrong for a cell of a lineage that the earlier batch lacks."""
    sizes, has_earlier_name = earlier["kind"].value_counts(), np.isin(labels, earlier["kind"])
    scored, same = (
        later["kind"].isin(sizes.index[sizes >= FEWEST_SCORED]).to_numpy(),
        labels == later["kind"].to_numpy(),
    )
    seen, lineages = (obs["truth"].astype(str).str.split("/").str[0] for obs in (earlier, later))
    is_new = ((lineages != "") & ~lineages.isin(seen)).to_numpy()
    return {
        "same": same[scored].mean(),
        "wrong": (has_earlier_name & ~same)[scored | is_new].mean(),
        "of new types": is_new.sum(),
        "new types forced": (is_new & has_earlier_name).sum(),
    }


def main() -> None:
    rows = []
    for study, first, second in batches():
        kinds = {label: f"Kind {number}x" for number, label in enumerate(first.obs["label"].astype(str).unique())}
        for cells in (first, second):
            cells.obs["kind"] = cells.obs["label"].astype(str).map(kinds)
        earlier, later = unlabelled(first), unlabelled(second)
        earlier.obs["kind"] = first.obs["kind"].to_numpy()
        with tempfile.TemporaryDirectory() as folder:
            found = list(peer_labels(earlier, later, Path(folder)))
        recipe = choose_recipe(later, like=LabelledData(earlier).reference("kind"))
        found.append(("Roshi", np.asarray(annotate_dataset(later, recipe).at_depth())))
        rows += [{"study": study, "tool": tool, **scores(first.obs, second.obs, labels)} for tool, labels in found]
    table = pd.DataFrame(rows).sort_values("wrong").groupby(["study", "tool"]).first()
    print(table[["same", "wrong"]].unstack().round(3).to_string())
    means = table.groupby("tool").agg(
        {"same": "mean", "wrong": "mean", "of new types": "sum", "new types forced": "sum"}
    )
    print(means.round(3).to_string())
    for peer in PEERS:
        report(f"Roshi's wrong labels over {peer}'s", means["wrong"]["Roshi"] / means["wrong"][peer], at_most=1)


if __name__ == "__main__":
    main()
