"""ImmClassifier beside SingleR and CellTypist, leaving out one study at a time.

All three get the same reference cells and the same query cells. Each peer runs in several settings, and is credited
at each depth with the one whose mean of recall and precision is best there.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from itertools import product
from pathlib import Path

import anndata as ad
import click
import numpy as np
import pandas as pd

from benchmarks import labelled
from benchmarks.data import FOLDER, grown
from benchmarks.measure import GB, in_new_process, machine, report, run_command
from roshi_core.choose_recipe import choose_recipe
from roshi_core.dataset import Dataset, Source
from roshi_core.embedding.principal import principal_components
from roshi_core.evaluation.metrics import Labelling, TypePath, depth_metrics
from roshi_core.immclassifier.classification import Decision, classify_dataset
from roshi_core.immclassifier.compare import tree_path
from roshi_core.immclassifier.library import BUILTIN_REFERENCES, builtin_reference
from roshi_core.immclassifier.profiles import Expression, at_common_depth
from roshi_core.immclassifier.reference import TERM_COLUMN, Reference, labels_in, make_reference, propose_meanings
from roshi_core.immclassifier.tree import NAMES, node_of_term, path
from roshi_core.io.load import dataset_from_anndata, load_dataset
from roshi_core.settings import Filters, NeighbourSettings
from roshi_core.threads import WORKERS

STUDIES = ("pbmc3k", "kang_ifnb", "zheng_sorted", "teaseq_pbmc", "vangalen_bm", "wu_tcells", "sadefeldman_til")
BULK, FEW_GENES = "novershtern_bulk", "sadefeldman_til"
QUERIES = (*STUDIES, "nsclc_zilionis", "melanoma_tirosh", BULK)
PEERS = ("celltypist==1.7.1", "scikit-learn<1.8", "singler==0.5.0", "scranpy")
Run = tuple[str, str]
"""Which references (`others` or `built-in`), and the query."""


def peer_python(folder: Path) -> Path:
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not python.exists():
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        subprocess.run([python, "-m", "pip", "install", "--quiet", *PEERS], check=True)
    return python


def study(name: str, cells: int | None = None) -> Dataset:
    whole = labelled.study(name)
    kept = np.sort(np.random.default_rng(0).permutation(whole.n_obs)[:cells])
    return dataset_from_anndata(whole[kept].copy(), name=name)


def reference(name: str, cells_per_type: int) -> Reference:
    labels = labels_in(dataset := study(name), TERM_COLUMN)
    return make_reference(name, dataset, labels, propose_meanings(dataset, labels), cells_per_type)


def references_of(run: Run) -> list[str]:
    return [f"built-in {name}" for name in BUILTIN_REFERENCES] if run[0] == "built-in" else [*{*STUDIES} - {run[1]}]


def roshi_labels(runs: list[Run], references: dict[str, Reference], cells: int) -> list[tuple[list[str], float]]:
    found = []
    for run in runs:
        dataset, start = study(run[1], cells), time.perf_counter()
        result = classify_dataset(dataset, choose_recipe(dataset), [references[own] for own in references_of(run)])
        found.append((result.table(Decision())["label"].tolist(), time.perf_counter() - start))
    return found


def roshi_seconds(file: Path) -> list[float]:
    """A run that trains the model, then one that finds it kept. Each finds neighbours and marker labels afresh."""
    import scanpy  # noqa: F401  (The peers' imports are not timed either.)

    references, seconds = [builtin_reference(name) for name in BUILTIN_REFERENCES], []
    for seed in (1, 2):
        dataset, start = load_dataset(Source((file,))), time.perf_counter()
        recipe = choose_recipe(dataset).replace(neighbours=NeighbourSettings(seed=seed))
        classify_dataset(dataset, recipe, references).table(Decision())
        seconds.append(time.perf_counter() - start)
    return seconds


def write_query(dataset: Dataset, file: Path) -> None:
    """With the small clusters over which CellTypist may vote."""
    from sklearn.cluster import KMeans

    expression, points = Expression.of(dataset), principal_components(dataset, NeighbourSettings(), Filters())
    logs = at_common_depth(*expression.linear(np.arange(dataset.n_cells), expression.genes)).log1p()
    clusters = KMeans(min(60, dataset.n_cells // 10), random_state=0).fit_predict(points)
    write_cells(logs, expression.genes, {"cluster": clusters.astype(str)}, file)


def write_cells(logs: object, genes: pd.Index, obs: dict, file: Path) -> None:
    cells = ad.AnnData(logs, pd.DataFrame(obs).rename(index=str), pd.DataFrame(index=genes))
    with ad.settings.override(allow_write_nullable_strings=True):
        cells.write_h5ad(file)


def peer_job(peer: str, run: Run, references: dict[str, Reference], folder: Path, **setting: bool) -> dict:
    names = sorted(own for own in references_of(run) if setting.get("all studies", True) or own != FEW_GENES)
    nodes = {kind.node for own in names for kind in references[own].types}
    coarse = sorted({step for node in nodes if len(path(node)) <= 4 for step in path(node)[:-1]} - {"CD34 progenitor"})
    files = {"query": str(folder / f"query {run[1]}.h5ad"), "references": [str(folder / f"{n}.h5ad") for n in names]}
    return {"peer": peer, "threads": WORKERS, "coarse": coarse, "aggregate": True, **files, **setting}


def run_peer(python: Path, jobs: list[dict], folder: Path) -> tuple[list[dict], float]:
    """The results of the jobs, and the peak memory in GB."""
    (folder / "jobs.json").write_text(json.dumps(jobs))
    measurement = run_command([python, Path(__file__).with_name("immune_peers.py"), folder / "jobs.json"])
    return json.loads((folder / "jobs.json.out").read_text()), measurement.peak_bytes / GB


def scored_path(label: str | None) -> TypePath:
    """The paper's depths: HSC is just a CD34 cell, mDC is a cDC, and T states end at depth 4."""
    return tuple(step for step in tree_path(label) if step not in ("HSC", "mDC"))[:4]


def scores(dataset: Dataset, labels: list[str]) -> pd.DataFrame:
    known = Labelling.of(dataset.obs[TERM_COLUMN], lambda term: scored_path(node_of_term(term)))
    return depth_metrics(known, Labelling.of(labels, scored_path))[["depth", "recall", "precision"]]


def summarise(title: str, rows: pd.DataFrame, target: bool) -> None:
    means = rows.groupby(["depth", "method", "setting"], as_index=False)[["recall", "precision", "seconds"]].mean()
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
@click.option("--query", "names", multiple=True, default=QUERIES, help="Test only on this study.")
@click.option("--peer", "peers", multiple=True, default=("SingleR", "CellTypist"), help="Run only this peer.")
@click.option("--environment", type=Path, default=FOLDER / "immune-peers", help="The peers' own; made if missing.")
def main(
    cells: int, cells_per_type: int, speed_cells: int, names: tuple[str, ...], peers: tuple[str, ...], environment: Path
) -> None:
    print(machine())
    python, scratch = peer_python(environment), tempfile.TemporaryDirectory()
    folder, os.environ["ROSHI_HOME"] = Path(scratch.name), scratch.name
    references = {name: reference(name, cells_per_type) for name in STUDIES}
    references |= {f"built-in {name}": builtin_reference(name) for name in BUILTIN_REFERENCES}
    queries = {name: study(name, cells) for name in names}
    runs = [("others", name) for name in queries] + [("built-in", n) for n in queries if n not in BUILTIN_REFERENCES]
    for name, own in references.items():
        logs, nodes = at_common_depth(own.values, own.totals).log1p(), np.array(NAMES)[own.nodes[own.codes]]
        write_cells(logs, own.genes, {"node": nodes}, folder / f"{name}.h5ad")
    for name, dataset in queries.items():
        write_query(dataset, folder / f"query {name}.h5ad")

    measurement = in_new_process(roshi_labels, runs, references, cells)
    results = [("Roshi", "default", run, *own) for run, own in zip(runs, measurement.result, strict=True)]
    print(f"Peak memory of Roshi: {measurement.peak_bytes / GB:.2f} GB", flush=True)
    for peer in peers:
        choices = ("finest", "all studies", "merged")
        settings = [dict(zip(choices, own, strict=True)) for own in product((True, False), repeat=3)]
        settings = [own for own in settings if own["merged"] or peer == "SingleR"]
        plan = [(run, own) for run in runs for own in settings if own["all studies"] or FEW_GENES in references_of(run)]
        found, peak = run_peer(python, [peer_job(peer, run, references, folder, **own) for run, own in plan], folder)
        print(f"Peak memory of {peer}: {peak:.2f} GB", flush=True)
        for (run, own), result in zip(plan, found, strict=True):
            # Where the study with few genes is no reference, one result stands for both choices about it.
            for every in (own["all studies"],) if FEW_GENES in references_of(run) else (True, False):
                setting = ", ".join(name for name in choices if (own | {"all studies": every})[name]) or "plain"
                results += [(peer, setting + way, run, v, result["seconds"]) for way, v in result["labels"].items()]

    rows = pd.concat(
        scores(queries[run[1]], labels).assign(method=method, setting=setting, group=run[0], query=run[1], seconds=took)
        for method, setting, run, labels, took in results
    )
    for (group, is_bulk), own in rows.groupby(["group", rows["query"] == BULK]):
        title = f"{'Sorted microarray profiles' if is_bulk else 'Mean of the single-cell studies'}; references: {group}"
        summarise(title, own, target=group == "others" and not is_bulk)
    by_study = rows.query("method == 'Roshi' and group == 'others'").pivot(index="query", columns="depth")
    print(f"\nRoshi by study\n{by_study[['recall', 'precision']].round(2).to_string(na_rep='-')}")
    if speed_cells:
        compare_speed(python, speed_cells, references, folder)


def compare_speed(python: Path, cells: int, references: dict[str, Reference], folder: Path) -> None:
    write_query(load_dataset(Source((grown(cells),))), folder / "query grown.h5ad")
    os.environ["ROSHI_HOME"] = str(folder / "nothing kept")
    roshi = in_new_process(roshi_seconds, grown(cells))
    job = peer_job("SingleR", ("built-in", "grown"), references, folder, finest=False, merged=False)
    [singler], peak = run_peer(python, [job], folder)
    print(f"\n{cells:,} cells, built-in references. SingleR, aggregated: {singler['seconds']:.1f} s, {peak:.2f} GB")
    print(f"Roshi: {roshi.result[0]:.1f} s at first, then {roshi.result[1]:.1f} s, {roshi.peak_bytes / GB:.2f} GB")
    report("Time over SingleR's, with training", roshi.result[0] / singler["seconds"])
    report("Time over SingleR's, with the model kept", roshi.result[1] / singler["seconds"], at_most=3)


if __name__ == "__main__":
    main()
