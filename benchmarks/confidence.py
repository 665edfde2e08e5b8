"""Fit the confidence of both methods, and judge it with one study left out: `python -m benchmarks.confidence`."""

import warnings
from collections.abc import Iterator
from itertools import product

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from benchmarks.labelled import PANELS, TISSUES, classes_of, judged, prepared
from roshi_core.analysis.choose_panel import fitted_panel
from roshi_core.methods.markers import paper, pooled
from roshi_core.methods.markers.confidence import Calibration, features
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.model.annotation import STATUS_LABELS
from roshi_core.model.recipe import Recipe
from roshi_core.model.settings import Method

LEAST_CELLS, LACKING_WEIGHT = 100, 0.2
CELL = ["study", "lacks", "cell"]
FEATURES = list(Calibration._fields[1:])


def steps(name: str, method: Method, *, lacks_a_type: bool) -> Iterator[pd.DataFrame]:
    """A row for each step that a labelled cell took: its features, and whether the label is wrong down to there.

    Panels often lack a type, so each study is also labelled without its largest lineage, and those cells are added.
    """
    dataset, truth = prepared(name)
    recipe = Recipe(panel=fitted_panel(dataset).panel, method=method)
    annotation = annotate_dataset(dataset, recipe)
    weight = 1 / max(np.count_nonzero(~annotation.cells_of(*STATUS_LABELS) & (truth != "")), LEAST_CELLS)
    if lacks_a_type:
        weight *= LACKING_WEIGHT
        largest = max((own.name for own in recipe.panel.children(None)), key=annotation.subtree_counts.__getitem__)
        truth = np.where(annotation.cells_of(largest), truth, "")
        annotation = annotate_dataset(dataset, recipe.with_panel(recipe.panel.without(largest)))
    panel = annotation.recipe.panel
    for parent, group in annotation.groups.items():
        context = ()
        if method == "pooled":
            others = 0 if parent else pooled.lineage_dissent(dataset, recipe, group.cells, group.best, group.best_log_p)
            context = group.by_neighbours, others
        values = features(group.best_log_p, group.second_log_p, len(group.types) if parent else 1, *context)
        rows = pd.DataFrame(dict(zip(FEATURES, values, strict=True)), group.cells, dtype=float)
        for own, given in zip(
            group.types, classes_of(list(map(panel.ontology_id, group.types)), "fine_classes"), strict=True
        ):
            cells = np.flatnonzero(annotation.cells_of(own) & (truth != ""))
            if len(cells) and given:
                wrong = judged(truth[cells], np.full(len(cells), given))["wrong"].to_numpy()
                about = {"study": name, "lacks": lacks_a_type, "cell": cells, "depth": len(panel.path(own))}
                yield rows.loc[cells].assign(**about, wrong=wrong, weight=weight)


def terms(method: Method, *, is_first: bool) -> list[str]:
    module = pooled if method == "pooled" else paper
    return [name for name in FEATURES if getattr(module.FIRST_LEVEL if is_first else module.SUBTYPES, name)]


def fitted(table: pd.DataFrame, method: Method) -> dict[bool, LogisticRegression]:
    """For the first level, and for the steps below it whose parent was right. Every study weighs the same."""
    table = table[table.groupby(CELL)["wrong"].cumsum() == table["wrong"]]
    return {
        is_first: LogisticRegression().fit(
            rows[terms(method, is_first=is_first)], ~rows["wrong"], 1000 * rows["weight"]
        )
        for is_first, rows in table.groupby(table["depth"] == 1)
    }


def confidence(table: pd.DataFrame, models: dict[bool, LogisticRegression]) -> pd.DataFrame:
    first, below = (own.predict_proba(table[own.feature_names_in_])[:, 1] for own in (models[True], models[False]))
    cells = table.assign(sure=np.where(table["depth"] == 1, first, below)).groupby(CELL)
    return cells.agg({"sure": "prod", "wrong": "last", "weight": "last"})


def report(method: Method) -> None:
    trials = product((*TISSUES, *PANELS), (False, True))
    table = pd.concat(
        [part for name, lacks in trials for part in steps(name, method, lacks_a_type=lacks)], ignore_index=True
    )
    for is_first, model in fitted(table, method).items():
        weights = dict(zip(model.feature_names_in_, model.coef_[0].round(2).tolist(), strict=True))
        constants = Calibration(round(float(model.intercept_[0]), 2), **weights)
        print(f"{method}, {'first level' if is_first else 'subtypes'}: {constants}")
    cells = pd.concat(confidence(own, fitted(table.drop(own.index), method)) for _, own in table.groupby("study"))
    strays, cells = cells.xs(True, level="lacks"), cells.xs(False, level="lacks")
    stray = np.average(strays["sure"][strays["wrong"]], weights=strays["weight"][strays["wrong"]])
    print(f"{method}, mean confidence of a wrong label where the right lineage was removed: {stray:.2f}")
    right, weight = ~cells["wrong"], cells["weight"]
    tenths = np.minimum(cells["sure"] * 10, 9).astype(int)
    error = ((cells["sure"] - right) * weight).groupby(tenths).sum().abs().sum() / weight.sum()
    auc = roc_auc_score(right, cells["sure"], sample_weight=weight)
    print(f"{method}, each study left out: AUC {auc:.3f}, calibration error {error:.3f}")
    shares = pd.DataFrame({"labels": weight, "not wrong": weight * right}).groupby(tenths / 10).sum()
    print(shares.div([weight.sum(), 1]).assign(**{"not wrong": shares["not wrong"] / shares["labels"]}).round(2).T)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    report("pooled")
    report("paper")
