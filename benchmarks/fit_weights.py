"""Fit the default method's weights, and measure it on studies held out: `python -m benchmarks.fit_weights`.

Each study is seen under several panels, so that the weights also serve short lists and missing types. Labels are
partial: any type at least as fine as the truth is right. Where the panel has none, the parent is, or no type.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import click
import numpy as np
import pandas as pd
from scipy.optimize import minimize
from sklearn.metrics import roc_auc_score

from benchmarks.labelled import classes_of
from benchmarks.studies import Study, judged, studies, verdict
from roshi_core.analysis.choose_panel import fitted_panel
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.methods.markers.pooled import numbers
from roshi_core.methods.markers.pooled.cells import cell_posterior
from roshi_core.methods.markers.pooled.levels import survey_of
from roshi_core.methods.markers.pooled.posterior import Features, judge
from roshi_core.methods.markers.pooled.tree import Tree, tree_of
from roshi_core.model.panel import CellType, Panel
from roshi_core.model.recipe import Recipe
from roshi_core.model.settings import Filters, NeighbourSettings
from roshi_core.read.markers.builtin import with_whole_atlas

FOLDS, CELLS, OPTIONS = 5, 200, 16
KIND_WEIGHTS = {"tissues": 1, "classic": 1, "organs": 0.4, "cut": 0.4, "sorted": 0.2}
TOO_BROAD = 0.03
"""The credit for a true label that is coarser than the truth."""
LABEL_NOISE = 0.01
POPULATION_WEIGHTS, CELL_WEIGHTS = numbers.Weights._fields[:-2], numbers.Weights._fields[-2:]


class Choices(NamedTuple):
    """Rows of one softmax each, cut to the `OPTIONS` that matter."""

    names: tuple[str, ...]
    features: np.ndarray
    """Rows by options by features."""
    priors: np.ndarray
    """Rows by options: the part of the logit that has no weight."""
    credit: np.ndarray
    weights: np.ndarray


class Case(NamedTuple):
    panel: Panel
    weight: float
    removed: str = ""
    """The truth whose types the panel lacks. Only its cells count."""
    lists_are_true: bool = True


def cases(study: Study) -> Iterator[Case]:
    rng, fitted = np.random.default_rng(len(study.truth)), fitted_panel(study.dataset).panel
    whole = with_whole_atlas(Panel(), study.dataset)
    yield Case(whole, 1)
    yield Case(fitted, 1)

    def as_users_write(cell_type: CellType, lengths: Sequence[int]) -> CellType:
        markers = cell_type.markers[: rng.choice(lengths)]
        negative = cell_type.negative_markers * (len(markers) > 8)
        kept = cell_type.model_dump(include={"name", "parent", "ontology_id", "stands_alone"})
        return CellType(**kept, markers=markers, negative_markers=negative)

    short = fitted.replace(types=[as_users_write(cell_type, (3, 5, 8, 30)) for cell_type in fitted.types])
    flat = fitted.replace(types=[as_users_write(cell_type, (2, 3, 4)) for cell_type in fitted.children(None)])
    yield Case(short, 0.2)
    yield Case(flat, 0.1)
    classes = dict(zip(fitted.names, classes_of(list(map(fitted.ontology_id, fitted.names))), strict=True))
    sizes = pd.Series(study.truth[study.truth != ""]).value_counts()
    for truth in rng.permutation(sizes.index[sizes >= 20])[:6]:
        gone = [name for name in fitted.names if verdict(truth, classes[name])[1]]
        for panel, weight in ((fitted, 0.12), (short, 0.04), (flat, 0.02)):
            if gone and (rest := panel.without(*(name for name in gone if name in panel))).types:
                yield Case(rest, weight, truth)
    genes = study.dataset.genes.symbols

    def scrambled(cell_type: CellType) -> CellType:
        lists = ("markers", "negative_markers", "supporting_markers")
        drawn = {key: genes[rng.integers(len(genes), size=len(getattr(cell_type, key)))] for key in lists}
        return cell_type.replace(**{key: tuple(value) for key, value in drawn.items()})

    if len(genes) > 5000:
        yield Case(fitted.replace(types=list(map(scrambled, fitted.types))), 0.05, lists_are_true=False)


def credits(tree: Tree, truths: np.ndarray, study: Study, *, lists_are_true: bool) -> np.ndarray:
    """Truths by the types and none. A type of another organ or stage is wrong, though the truth may not say so."""
    is_here = list(map(study.may_hold, tree.types))
    classes = [*classes_of([t.ontology_id for t in tree.types]), ""]
    depths, rows = np.array([name.count("/") for name in classes]), []
    for truth in truths:
        lineage, exact, wrong = (
            np.array([verdict(truth, name) for name in classes]).T & lists_are_true & [*is_here, True]
        )
        true = lineage & ~wrong
        if exact.any():
            rows.append(np.where(exact, 1, TOO_BROAD * true))
        else:
            rows.append(
                true & (depths == depths[true].max()) if true.any() else np.arange(len(classes)) == len(tree.types)
            )
    return np.array(rows, np.float32)


def choices(features: dict[str, np.ndarray], credit: np.ndarray, weights: np.ndarray, priors: np.ndarray) -> Choices:
    """`features` are options by rows. The options that are right, or that score best now, are kept."""
    table = np.stack(list(features.values()), axis=-1).swapaxes(0, 1).astype(np.float32)
    logits = table @ [getattr(numbers.FITTED, name) for name in features] + priors
    right = np.argsort(-np.where(credit >= 1, logits, -1e4), axis=1)[:, :4]
    np.put_along_axis(logits, right, 1e3, axis=1)
    logits[:, -1] = 1e4
    kept, lacking = np.argsort(-logits, axis=1)[:, :OPTIONS], ((0, 0), (0, max(OPTIONS - credit.shape[1], 0)))
    table = np.pad(np.take_along_axis(table, kept[:, :, None], axis=1), (*lacking, (0, 0)))
    return Choices(
        tuple(features),
        table,
        np.pad(np.take_along_axis(priors, kept, 1), lacking, constant_values=-1e3).astype(np.float32),
        np.pad(np.take_along_axis(credit, kept, 1), lacking),
        weights,
    )


def population_choices(study: Study) -> Iterator[Choices]:
    survey, known = survey_of(study.dataset, NeighbourSettings(), Filters()), study.truth != ""
    counts = pd.crosstab(survey.populations.parts[known], study.truth[known])
    # Rare types count for more than their cells, and a population's few strays for nothing.
    shares = (
        (counts / np.sqrt(counts.sum())).where(lambda table: table.ge(table.sum(axis=1) / 10, axis=0)).stack().dropna()
    )
    for case in cases(study):
        tree, counted = (
            tree_of(study.dataset, case.panel),
            shares[shares.index.get_level_values(1).str.fullmatch(re.escape(case.removed) or ".*")],
        )
        rows, truths = (counted.index.get_level_values(level) for level in (0, 1))
        credit = credits(tree, counts.columns, study, lists_are_true=case.lists_are_true)
        weights = (counted / counted.sum()).to_numpy() * case.weight * KIND_WEIGHTS[study.kind]
        features = judge(tree, survey, numbers.FITTED).features
        yield from contests(tree, features, np.array(rows), credit[counts.columns.get_indexer(truths)], weights)


def contests(
    tree: Tree, features: Features, groups: np.ndarray, credit: np.ndarray, weights: np.ndarray
) -> Iterator[Choices]:
    """That for the lineage, and then that of each type's subtypes, for the rows to which it matters."""
    best_below, shape = tree.best_below(credit.T[:-1], tree.is_subtype).T, features.of_anchors["markers"].shape
    for parent in (-1, *np.unique(tree.parents[tree.is_subtype])):
        subtypes = tree.is_subtype & tree.leads_to_genes & (tree.parents == parent)
        options = np.flatnonzero(~tree.is_step & tree.has_genes if parent < 0 else subtypes)
        credits = np.column_stack([best_below[:, tree.lineages[options] if parent < 0 else options], credit[:, parent]])
        if len(rows := np.flatnonzero((credits.max(axis=1) >= 1) & (credits.min(axis=1) < 1))):
            table = {name: np.zeros((len(options) + 1, len(rows)), np.float32) for name in POPULATION_WEIGHTS}
            for name, values in (features.of_anchors if parent < 0 else features.of_subtypes).items():
                table[name][:-1] = np.broadcast_to(values, shape)[np.ix_(options, groups[rows])]
            table["none"][-1] = parent < 0
            yield choices(table, credits[rows], weights[rows], np.zeros_like(credits[rows]))


def cell_choices(study: Study) -> Iterator[Choices]:
    for case in list(cases(study))[1:]:
        cells = np.flatnonzero(study.truth == case.removed if case.removed else study.truth != "")
        cells = np.sort(np.random.default_rng(0).permutation(cells)[: int(CELLS * case.weight**0.5)])
        posterior = cell_posterior(study.dataset, Recipe(panel=case.panel))
        truths, codes = np.unique(study.truth[cells], return_inverse=True)
        credit = credits(posterior.tree, truths, study, lists_are_true=case.lists_are_true)[codes]
        weights = np.full(len(cells), case.weight * KIND_WEIGHTS[study.kind] / len(cells))
        levels, zero = posterior.levels.of(cells), numbers.Weights(*[0.0] * len(numbers.FITTED))
        # What one weight alone adds to the logarithm of the odds is that weight's feature.
        priors, *alone = (
            np.log(replace(posterior, weights=zero._replace(**one)).odds(cells, levels) + 1e-9)
            for one in ({}, *({name: 1.0} for name in CELL_WEIGHTS))
        )
        yield choices(dict(zip(CELL_WEIGHTS, alone - priors, strict=True)), credit, weights, priors.T)


def fit(parts: Sequence[Choices]) -> dict[str, float]:
    features, priors, credit, weights = (np.concatenate(tables) for tables in list(zip(*parts, strict=True))[1:])
    flat, names, weights = (
        features.reshape(-1, features.shape[2]),
        parts[0].names,
        (weights / weights.sum()).astype("f"),
    )
    scale = flat.std(axis=0) + 1e-3

    def loss(scaled: np.ndarray) -> tuple[float, np.ndarray]:
        logits = (flat @ (scaled / scale).astype("f")).reshape(credit.shape) + priors
        chances = np.exp(logits - logits.max(axis=1, keepdims=True))
        chances /= chances.sum(axis=1, keepdims=True)
        right = (chances * credit).sum(axis=1, keepdims=True)
        slopes = chances * (right - credit) * (weights[:, None] / (right + LABEL_NOISE))
        return float(-weights.astype(float) @ np.log(right[:, 0] + LABEL_NOISE)), (
            slopes.ravel() @ flat / scale
        ).astype(float)

    start = scale * [getattr(numbers.FITTED, name) for name in names]
    best = minimize(loss, start, jac=True, method="L-BFGS-B", options={"ftol": 1e-6, "maxcor": 30})
    click.echo(f"loss {best.fun:.4f}", err=True)
    return dict(zip(names, (best.x / scale).round(2).tolist(), strict=True))


def fitted_weights(training: Sequence[Study]) -> numbers.Weights:
    """The panels and the context come from the weights in use, so a large change needs a second run."""
    before = numbers.FITTED
    for choices_of in (population_choices, cell_choices):
        numbers.FITTED = numbers.FITTED._replace(**fit([part for study in training for part in choices_of(study)]))
    found, numbers.FITTED = numbers.FITTED, before
    return found


def labelled_with(weights: numbers.Weights, some: Sequence[Study]) -> pd.DataFrame:
    before, numbers.FITTED, tables = numbers.FITTED, weights, []
    for study in some:
        study.dataset.recent.clear()
        table = judged(study, annotate_dataset(study.dataset, Recipe(panel=fitted_panel(study.dataset).panel)))
        tables.append(table.assign(study=study.name, kind=study.kind, weight=1 / len(table)))
    numbers.FITTED = before
    return pd.concat(tables)


def report(cells: pd.DataFrame) -> None:
    by_study = cells.groupby(["kind", "study"])[["lineage", "exact", "wrong"]].mean()
    click.echo(by_study.loc[["tissues", "classic"]].round(3).to_string())
    click.echo(by_study.groupby("kind").mean().round(3).to_string())
    given = cells[cells["kind"].isin(["tissues", "classic"]) & (cells["class"] != "")]
    gaps = ((given["confidence"] - ~given["wrong"]) * given["weight"]).groupby(
        (given["confidence"] * 10).clip(0, 9).astype(int).to_numpy()
    )
    auc = roc_auc_score(~given["wrong"], given["confidence"], sample_weight=given["weight"])
    click.echo(f"Confidence: AUC {auc:.3f}, calibration error {gaps.sum().abs().sum() / given['weight'].sum():.3f}")


def cross_validated(everything: Sequence[Study]) -> pd.DataFrame:
    """Each study's cells, labelled with weights that were fitted without its source."""
    sources = list(dict.fromkeys(study.source for study in everything))
    held_out = []
    for fold in range(FOLDS):
        training = [study for study in everything if study.source not in sources[fold::FOLDS]]
        held_out.append(
            labelled_with(fitted_weights(training), [s for s in everything if s.source in sources[fold::FOLDS]])
        )
    return pd.concat(held_out)


@click.command()
def main() -> None:
    everything = list(studies())
    report(cross_validated(everything))
    click.echo(f"On all studies: {fitted_weights(everything)}")


if __name__ == "__main__":
    main()
