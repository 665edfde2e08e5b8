"""ImmClassifier beside SingleR and CellTypist, leaving out one study at a time.

All three get the same reference cells and the same query cells. Each peer runs in several settings, and is credited
at each depth with the one whose mean of recall and precision is best there. The peers' labels are kept on disk.
"""

import os
import tempfile
import time
from itertools import product
from pathlib import Path

import anndata as ad
import click
import numpy as np
import pandas as pd

from benchmarks import labelled
from benchmarks.data import grown
from benchmarks.measure import GB, in_new_process, machine, report
from benchmarks.peers import IMMUNE, write
from roshi_core.analysis.evaluation.classifier_comparison import tree_path
from roshi_core.analysis.evaluation.metrics import depth_metrics
from roshi_core.analysis.immune_cells import classify_immune_cells
from roshi_core.embedding.principal import principal_components
from roshi_core.methods.immclassifier.classification import Decision
from roshi_core.methods.immclassifier.expression import Expression, at_common_depth
from roshi_core.methods.immclassifier.library import BUILTIN_REFERENCES, builtin_reference
from roshi_core.methods.immclassifier.reference import (
    TERM_COLUMN,
    Reference,
    labels_in,
    make_reference,
    propose_meanings,
)
from roshi_core.methods.immclassifier.tree import NAMES, node_of_term
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.model.dataset import Dataset, Source
from roshi_core.model.labelling import Labelling, TypePath
from roshi_core.model.settings import Filters, NeighbourSettings
from roshi_core.read.load import dataset_from_anndata, load_dataset
from roshi_core.support.folders import user_folder
from roshi_core.support.threads import WORKERS
from roshi_core.work.choose_recipe import choose_recipe

STUDIES = ("pbmc3k", "kang_ifnb", "zheng_sorted", "teaseq_pbmc", "vangalen_bm", "wu_tcells", "sadefeldman_til")
BULK, FEW_GENES = "novershtern_bulk", "sadefeldman_til"
QUERIES = (*STUDIES, "nsclc_zilionis", "melanoma_tirosh", BULK)
SETTINGS: dict[str, dict[str, tuple]] = {
    "SingleR": {"finest": (True, False), "merged": (True, False), "markers": (10,)},
    "CellTypist": {"finest": (True, False)},
}
Run = tuple[str, str]
"""Which references (`others` or `built-in`), and the query."""


def query(name: str, cells: int, folder: Path) -> Dataset:
    """Some cells of a study, written for Roshi as they are and for the peers as logs."""
    whole = labelled.study(name)
    write(whole[np.sort(np.random.default_rng(0).permutation(whole.n_obs)[:cells])], folder / f"cells {name}.h5ad")
    write_query(dataset := load_dataset(Source((folder / f"cells {name}.h5ad",))), folder / f"query {name}.h5ad")
    return dataset


def reference(name: str, cells_per_type: int) -> Reference:
    labels = labels_in(dataset := dataset_from_anndata(labelled.study(name), name=name), TERM_COLUMN)
    return make_reference(name, dataset, labels, propose_meanings(dataset, labels), cells_per_type)


def references_of(run: Run) -> list[str]:
    return (
        [f"built-in {name}" for name in BUILTIN_REFERENCES] if run[0] == "built-in" else sorted({*STUDIES} - {run[1]})
    )


def roshi_labels(runs: list[Run], references: dict[str, Reference], folder: Path) -> list[tuple[list[str], float]]:
    """With the CPU time of each run, which includes any training, the neighbours and the marker labels."""
    found = []
    for run in runs:
        dataset, start = load_dataset(Source((folder / f"cells {run[1]}.h5ad",))), time.process_time()
        result = classify_immune_cells(
            dataset, choose_recipe(dataset), [references[name] for name in references_of(run)]
        )
        found.append((result.table(Decision())["label"].tolist(), time.process_time() - start))
    return found


def roshi_seconds(file: Path) -> list[tuple[float, float]]:
    """A run that trains the model, then one that finds it kept: seconds for marker labels and for the classifier."""
    references, seconds = [builtin_reference(name) for name in BUILTIN_REFERENCES], []
    for _ in range(2):
        for kept in user_folder("cache").glob("*.npz"):
            if not kept.name.startswith("classifier"):
                kept.unlink()
        dataset, start = load_dataset(Source((file,))), time.perf_counter()
        recipe = choose_recipe(dataset)
        annotate_dataset(dataset, recipe)
        labelled = time.perf_counter()
        classify_immune_cells(dataset, recipe, references).table(Decision())
        seconds.append((labelled - start, time.perf_counter() - labelled))
    return seconds


def write_query(dataset: Dataset, file: Path) -> None:
    """With the small clusters that the peers may label in place of single cells."""
    from sklearn.cluster import KMeans

    expression, points = Expression.of(dataset), principal_components(dataset, NeighbourSettings(), Filters())
    logs = at_common_depth(*expression.linear(np.arange(dataset.n_cells), expression.genes)).log1p()
    clusters = KMeans(min(60, dataset.n_cells // 10), random_state=0).fit_predict(points)
    write_cells(logs, expression.genes, {"cluster": np.unique(clusters, return_inverse=True)[1]}, file)


def write_cells(logs: object, genes: pd.Index, obs: dict, file: Path) -> None:
    write(ad.AnnData(logs, pd.DataFrame(obs).rename(index=str), pd.DataFrame(index=genes)), file)


def peer_job(peer: str, run: Run, references: dict[str, Reference], folder: Path, setting: dict) -> dict:
    setting = dict(setting)
    dropped = () if setting.pop("all studies", True) else (FEW_GENES,)
    names = [name for name in references_of(run) if name not in dropped]
    nodes = {kind.node for name in names for kind in references[name].types}
    coarse = sorted({step for node in nodes for step in scored_path(node)[:-1]}) if setting["finest"] else []
    files = {"query": str(folder / f"query {run[1]}.h5ad"), "references": [str(folder / f"{n}.h5ad") for n in names]}
    return {"peer": peer, "threads": 1, "left out": coarse, **files, **setting}


def peer_results(peer: str, run: Run, references: dict[str, Reference], folder: Path) -> list[tuple]:
    choices = SETTINGS[peer] | {"all studies": (True, False)}
    settings = [dict(zip(choices, values, strict=True)) for values in product(*choices.values())]
    jobs = [peer_job(peer, run, references, folder, setting) for setting in settings]
    results = []
    for setting, found in zip(settings, IMMUNE.kept_results(jobs, folder), strict=True):
        words = [name if value is True else f"{value} {name}" for name, value in setting.items() if value]
        for way in ("by cell", "by cluster"):
            results.append((peer, ", ".join([*words, way]), run, found[way], found["cpu"], found["GB"]))
    return results


def scored_path(label: str | None) -> TypePath:
    """The paper's depths: HSC is just a CD34 cell, mDC is a cDC, and T states end at depth 4."""
    return tuple(step for step in tree_path(label) if step not in ("HSC", "mDC"))[:4]


def scores(dataset: Dataset, labels: list[str]) -> pd.DataFrame:
    known = Labelling.of(dataset.obs[TERM_COLUMN], lambda term: scored_path(node_of_term(term)))
    return depth_metrics(known, Labelling.of(labels, scored_path))[["depth", "recall", "precision"]]


def summarise(title: str, rows: pd.DataFrame, target: bool) -> None:
    means = rows.groupby(["depth", "method", "setting"], as_index=False)[["recall", "precision", "CPU seconds"]].mean()
    means["GB"] = means["method"].map(rows.groupby("method")["GB"].max())
    best = means.loc[(means["recall"] + means["precision"]).groupby([means["depth"], means["method"]]).idxmax()]
    print(f"\n{title}\n{best.round(3).to_string(index=False)}")
    deep = best[best["depth"] >= 3].groupby("method")[["recall", "precision"]].mean() * 100
    for measure, bar in (("recall", 15), ("precision", 14)) if "SingleR" in deep.index else ():
        margin = deep.loc["Roshi", measure] - deep.loc["SingleR", measure]
        report(f"Points of {measure} over SingleR at depths 3 and 4", margin, at_least=bar if target else None)


@click.command()
@click.option("--cells", default=2000, help="The most query cells per study.")
@click.option("--cells-per-type", default=200, help="The most reference cells per type.")
@click.option("--speed-cells", default=10_000, help="The size of the timed query; 0 leaves it out.")
@click.option("--speed-only", is_flag=True, help="Leave out the comparison of accuracy.")
@click.option("--query", "names", multiple=True, default=QUERIES, help="Test only on this study.")
@click.option("--peer", "peers", multiple=True, default=("SingleR", "CellTypist"), help="Run only this peer.")
def main(cells: int, cells_per_type: int, speed_cells: int, speed_only: bool, names: tuple, peers: tuple) -> None:
    print(machine())
    scratch = tempfile.TemporaryDirectory()
    folder, os.environ["ROSHI_HOME"] = Path(scratch.name), scratch.name
    references = {name: reference(name, cells_per_type) for name in (() if speed_only else STUDIES)}
    references |= {f"built-in {name}": builtin_reference(name) for name in BUILTIN_REFERENCES}
    for name, known in references.items():
        logs, nodes = at_common_depth(known.values, known.totals).log1p(), np.array(NAMES)[known.nodes[known.codes]]
        write_cells(logs, known.genes, {"node": nodes}, folder / f"{name}.h5ad")

    if speed_cells:
        compare_speed(speed_cells, references, folder)
    if speed_only:
        return

    queries = {name: query(name, cells, folder) for name in names}
    runs = [("others", name) for name in queries] + [("built-in", n) for n in queries if n not in BUILTIN_REFERENCES]
    results: list[tuple] = []
    for group in dict.fromkeys(run[0] for run in runs):
        part = [run for run in runs if run[0] == group]
        roshi = in_new_process(roshi_labels, part, references, folder)
        results += [
            ("Roshi", "default", run, *found, roshi.peak_bytes / GB)
            for run, found in zip(part, roshi.result, strict=True)
        ]
    results += [result for peer in peers for run in runs for result in peer_results(peer, run, references, folder)]
    rows = pd.concat(
        scores(queries[run[1]], labels).assign(
            method=method, setting=setting, group=run[0], query=run[1], GB=peak, **{"CPU seconds": cpu}
        )
        for method, setting, run, labels, cpu, peak in results
    )
    for (group, is_bulk), scored in rows.groupby(["group", rows["query"] == BULK]):
        title = f"{'Sorted microarray profiles' if is_bulk else 'Mean of the single-cell studies'}; references: {group}"
        summarise(title, scored, target=group == "others" and not is_bulk)
    by_study = rows.query("method == 'Roshi' and group == 'others'").pivot(index="query", columns="depth")
    print(f"\nRoshi by study\n{by_study[['recall', 'precision']].round(2).to_string(na_rep='-')}")


def compare_speed(cells: int, references: dict[str, Reference], folder: Path) -> None:
    """On blood alone, since Roshi would pass over the other cells."""
    data, blood = ad.read_h5ad(grown(3 * cells)), folder / "blood.h5ad"
    data[data.obs["tissue"] == "blood"].write_h5ad(blood)
    write_query(load_dataset(Source((blood,))), folder / "query grown.h5ad")
    os.environ["ROSHI_HOME"] = str(folder / "nothing kept")
    roshi = in_new_process(roshi_seconds, blood)
    (_, training), (markers, kept) = roshi.result
    setting = {"finest": False, "merged": False, "markers": 10, "threads": WORKERS}
    [singler] = IMMUNE.run([peer_job("SingleR", ("built-in", "grown"), references, folder, setting)], folder)
    print(
        f"\n{cells:,} cells, built-in references. SingleR: {singler['seconds']:.1f} s ({singler['cpu']:.1f} s of CPU)"
    )
    print(f"Roshi: {training:.1f} s at first, then {kept:.1f} s, after {markers:.1f} s for the marker labels")
    report("SingleR's time over Roshi's, with training", singler["seconds"] / training)
    report("The same with the model kept, and with the marker labels", singler["seconds"] / (markers + kept))
    report("The same for cells that are labelled already, as in the app", singler["seconds"] / kept, at_least=2)


if __name__ == "__main__":
    main()
