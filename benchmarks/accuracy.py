"""Labels beside other marker methods and beside trained classifiers: `python -m benchmarks.accuracy`."""

import warnings
from collections.abc import Iterator

import anndata as ad
import decoupler
import numpy as np
import pandas as pd
import pyucell
import scanpy as sc
from sklearn.ensemble import RandomForestClassifier
from sklearn.svm import LinearSVC

from benchmarks.labelled import (
    PANELS,
    PBMC,
    SHARED,
    TISSUES,
    accuracy,
    classes_of,
    cut,
    judged,
    label_classes,
    prepared,
    study,
    unlabelled,
)
from roshi_core.analysis.choose_panel import fitted_panel
from roshi_core.embedding.neighbours import neighbours
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.methods.markers.lists import sibling_groups
from roshi_core.model.dataset import Dataset
from roshi_core.model.panel import Panel
from roshi_core.model.recipe import Recipe
from roshi_core.read.markers.builtin import builtin_panel
from roshi_core.work.choose_recipe import choose_recipe

DATABASES = ("PanglaoDB_markers_27_Mar_2020.tsv", "ScTypeDB_full.xlsx", "Cell_marker_Mouse.xlsx")
LEAST_ALONE = 100


def peer_scores(dataset: Dataset, recipe: Recipe) -> Iterator[tuple[str, pd.DataFrame]]:
    """Cells by types, for each peer. Peers get the genes as Roshi matched them."""
    cells = ad.AnnData(dataset.log_expression())
    groups = sibling_groups(dataset, recipe).values()
    lists = {name: genes for g in groups for name, genes in zip(g.types, g.lists, strict=True) if genes.markers}
    signed = {n: dict.fromkeys(g.markers, 1) | dict.fromkeys(g.negative_markers, -1) for n, g in lists.items()}

    for note, signs in (("", (1,)), (", negative markers", (1, -1))):
        kept = {name: {gene: sign for gene, sign in genes.items() if sign in signs} for name, genes in signed.items()}
        signatures = {
            name: [f"{gene}{'-' * (sign < 0)}" for gene, sign in genes.items()] for name, genes in kept.items()
        }
        pyucell.compute_ucell_scores(cells, signatures, suffix="")
        yield f"pyUCell{note}", cells.obs[list(lists)].copy()
        rows = [(name, str(gene), sign) for name, genes in kept.items() for gene, sign in genes.items()]
        scored = ad.AnnData(cells.X)
        decoupler.mt.ulm(scored, pd.DataFrame(rows, columns=["source", "target", "weight"]), tmin=1, empty=False)
        yield f"decoupler ULM{note}", scored.obsm["score_ulm"]

    for name, genes in lists.items():
        sc.tl.score_genes(cells, list(map(str, genes.markers)), score_name=name)
    yield "scanpy score_genes", cells.obs[list(lists)]


def best_in_tree(scores: pd.DataFrame, panel: Panel) -> tuple[list[str | None], np.ndarray]:
    """Per cell: the id of the type with the best score at each level, and the lead of its lineage over the next."""

    def own(name: str) -> pd.Series:
        """As in Roshi, subtypes that stand alone speak for their parent."""
        speakers = [other for other in panel.subtree(name) if other == name or panel[other].stands_alone]
        return scores.reindex(columns=speakers).max(axis=1).fillna(-np.inf)

    labels, lead = np.full(len(scores), None, object), np.zeros(len(scores))
    for parent in (None, *panel.names):
        if children := panel.children(parent):
            siblings, here = pd.DataFrame({t.name: own(t.name) for t in children}), labels == parent
            labels[here] = siblings[here].idxmax(axis=1)
            if parent is None:
                lead = np.diff(np.sort(siblings.clip(lower=0).assign(_none=0).to_numpy())[:, -2:]).ravel()
    return [panel.ontology_id(label) for label in labels], lead


def labellings(dataset: Dataset, recipe: Recipe) -> Iterator[tuple[str, np.ndarray, np.ndarray]]:
    """Each method's ontology ids, and the same where it abstains on as many cells as Roshi's default does.

    A peer abstains on the cells whose lineage leads least. It gets its scores averaged over Roshi's neighbours.
    """
    own = {m: annotate_dataset(dataset, recipe.replace(method=m)).table()["ontology_id"] for m in ("pooled", "paper")}
    yield from ((f"Roshi {method}", ids.to_numpy(object), ids.to_numpy(object)) for method, ids in own.items())
    around = np.column_stack([np.arange(dataset.n_cells), neighbours(dataset, recipe.neighbours, recipe.filters)])
    for peer, scores in peer_scores(dataset, recipe):
        averaged = pd.DataFrame(scores.to_numpy()[around].mean(axis=1), columns=scores.columns)
        ids, lead = best_in_tree(averaged, recipe.panel)
        abstains = np.argsort(np.argsort(lead, kind="stable")) < (own["pooled"] == "unknown").sum()
        yield peer, np.array(ids, object), np.where(abstains, None, ids)


def marker_methods() -> None:
    named, fitted = {}, {}
    for name, panel in PANELS.items():
        dataset = prepared(name)[0]
        for method, ids, _ in labellings(dataset, Recipe(panel=builtin_panel(panel, dataset.genes.species))):
            named[method, name] = accuracy(study(name).obs["truth"], classes_of(ids))
    for name in TISSUES:
        dataset, truth = prepared(name)
        for method, *both in labellings(dataset, Recipe(panel=fitted_panel(dataset).panel)):
            always, fair = (classes_of(ids, "fine_classes").to_numpy() for ids in both)
            verdicts = judged(truth, fair)
            fitted[method, name] = {
                "lineage, never abstaining": judged(truth, always)["lineage"].mean(),
                **verdicts.mean(),
                "wrong lineage": (~verdicts["lineage"] & (fair[verdicts.index] != "")).mean(),
            }
    for title, rows in (("Nine studies, named panels", named), ("Twelve tissues, at equal abstention", fitted)):
        means = pd.DataFrame(rows).T.groupby(level=0, sort=False).mean()
        print(f"\n{title}\n{means.round(3).to_string()}", flush=True)


def alone() -> None:
    """How many cells of a lineage keep their label when they are annotated without the others."""
    kept = {}
    for name in (*PANELS, *TISSUES):
        cells, dataset = study(name), prepared(name)[0]
        together = annotate_dataset(dataset, recipe := Recipe(panel=fitted_panel(dataset).panel))
        for lineage in recipe.panel.children(None):
            if (own := together.cells_of(lineage.name)).sum() >= LEAST_ALONE:
                apart = annotate_dataset(unlabelled(cells[own].copy()), recipe)
                same = np.asarray(apart.at_depth()) == np.asarray(together.at_depth())[own]
                kept[name, lineage.name] = {"lineage": apart.cells_of(lineage.name).mean(), "finest label": same.mean()}
    print(
        f"\nA lineage alone, {len(kept)} cases\n{pd.DataFrame(kept).T.agg(['mean', 'median', 'min']).round(3)}",
        flush=True,
    )


def databases() -> None:
    rows = {}
    for file in DATABASES:
        for name in ("pbmc3k", "zheng_sorted", "mouse_cortex_zeisel", "breast_wu", "gut_mca", "kidney_tabula_muris"):
            dataset, truth = prepared(name)
            recipe = choose_recipe(dataset, panel=SHARED / "formats" / "markers" / file)
            rows[file, name] = judged(truth, label_classes(annotate_dataset(dataset, recipe))).mean()
    print(f"\nWhole databases\n{pd.DataFrame(rows).T.groupby(level=0).mean().round(3).to_string()}", flush=True)


def trained_classifiers(training: str = "zheng_sorted") -> None:
    """As in the scROSHI paper: train on part of the sorted cells; test on the rest of them and on other studies."""
    studies = {name: study(name) for name in PBMC}
    datasets = {name: unlabelled(cells) for name, cells in studies.items()}
    symbols = {name: pd.Index(dataset.genes.human_symbols) for name, dataset in datasets.items()}
    shared = sorted(set.intersection(*(set(genes.drop_duplicates(keep=False)) for genes in symbols.values())))
    values = {name: d.log_expression(genes=symbols[name].get_indexer_for(shared)) for name, d in datasets.items()}
    trains = np.random.default_rng(0).random(studies[training].n_obs) < 0.5
    truth, rows = studies[training].obs["truth"], {}
    for level, depth in (("major types", 1), ("all types", 2)):
        models = {
            "linear SVM": LinearSVC(C=0.01),
            "random forest": RandomForestClassifier(300, n_jobs=-1, random_state=0),
        }
        for model in models.values():
            model.fit(values[training][trains], cut(truth, depth)[trains])
        for name, cells in studies.items():
            true = cut(cells.obs["truth"], depth)
            tested = np.isin(true, cut(truth, depth)) & (~trains if name == training else True)
            predicted = {label: model.predict(values[name]) for label, model in models.items()}
            for method in ("pooled", "paper"):
                annotation = annotate_dataset(datasets[name], Recipe(panel=builtin_panel("pbmc"), method=method))
                predicted[f"Roshi {method}"] = cut(classes_of(annotation.table()["ontology_id"]), depth)
            rows[level, name] = {label: (got == true)[tested].mean() for label, got in predicted.items()}
    print(f"\nTrained on half of {training}; tested on cells of the types that it has")
    print(pd.DataFrame(rows).T.round(3).to_string())


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    sc.settings.verbosity = 0
    alone()
    databases()
    marker_methods()
    trained_classifiers()
