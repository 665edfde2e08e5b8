"""The default method's kernels against dense versions of its formulas."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import softmax

from roshi_core.methods.markers.pooled import cell_levels, numbers
from roshi_core.methods.markers.pooled.cells import cell_posterior
from roshi_core.methods.markers.pooled.posterior import judge
from roshi_core.model.panel import CellType, Panel
from roshi_core.model.recipe import Recipe
from roshi_core.read.load import dataset_from_anndata
from tests.core.methods.markers.planted import PANEL, TYPES, genes, simulated


@pytest.fixture(scope="module")
def dataset():
    return dataset_from_anndata(simulated())


def dense_probabilities(tree, features, weights, is_ruled_out):
    """One group's probabilities of stopping at each type, and of none, worked out type by type."""
    places = range(len(tree.types))
    first, second = ([sum(getattr(weights, k) * v[t] for k, v in f.items()) for t in places] for f in features)
    anchors = [t for t in places if tree.parents[t] < 0 or tree.types[t].stands_alone]
    *reached, none = softmax([*(first[t] for t in anchors), weights.none])
    stops = np.r_[np.zeros(len(places)), none]

    def share_out(place, chance, closed_at):
        if place in anchors:
            closed_at = None
        if closed_at is None and is_ruled_out[place]:
            closed_at = tree.parents[place]
        subtypes = [t for t in places if tree.parents[t] == place]
        stop, *onwards = softmax([0, *(second[t] for t in subtypes)])
        stops[place if closed_at is None else closed_at] += chance * stop
        for subtype, share in zip(subtypes, onwards, strict=True):
            share_out(subtype, chance * share, closed_at)

    for anchor, chance in zip(anchors, reached, strict=True):
        share_out(int(np.argmax(tree.paths[anchor])), chance, None)
    return stops


@pytest.mark.parametrize("seed", range(3))
def test_a_populations_posterior_is_that_of_a_dense_version_under_any_weights(dataset, seed):
    more = (
        CellType(name="Deep", parent="A1", markers=genes("A1", 20)[10:], negative_markers=genes("A2", 2)),
        CellType(name="Alone", parent="B", markers=genes("C", 20)[8:], stands_alone=True),
        CellType(name="Off", parent="A2", markers=(*genes("A2"), "OFFX0"), defining_markers=["OFFX0"]),
        CellType(name="Below off", parent="Off", markers=genes("A2", 3)),
    )
    posterior = cell_posterior(dataset, Recipe(panel=Panel.of(TYPES + more)))
    weights = numbers.Weights(*np.random.default_rng(seed).normal(0, 2, len(numbers.FITTED)).tolist())
    judgement = judge(posterior.tree, posterior.survey, weights)
    assert judgement.is_ruled_out.any(axis=1).tolist() == [name == "Off" for name in posterior.tree.names]
    for group, found in enumerate(judgement.probabilities.T):
        features = [{k: v[:, group % v.shape[1]].tolist() for k, v in f.items()} for f in judgement.features]
        expected = dense_probabilities(posterior.tree, features, weights, judgement.is_ruled_out[:, group])
        np.testing.assert_allclose(found, expected, rtol=1e-3, atol=1e-9)


def dense_levels(posterior, cells):
    """Lists by cells."""
    levels, parts = posterior.levels, posterior.levels.parts[cells]
    return np.array(levels.sums)[:, cells] * levels.factors[:, parts] - levels.offsets[:, parts]


def test_a_cells_level_of_a_list_is_that_of_a_dense_version(dataset):
    posterior, counts = cell_posterior(dataset, Recipe(panel=PANEL)), simulated().to_df()
    survey, weights = posterior.survey, pd.Series(posterior.survey.levels.weights, counts.columns)
    expression = np.sqrt(counts.div(counts.sum(axis=1), axis=0)).div(survey.units[survey.populations.parts], axis=0)
    relative = (expression - survey.background) / survey.span * weights
    lists = [list(cell_type.markers) for cell_type in PANEL.types]
    expected = [relative[markers].sum(axis=1) / (weights[markers].sum() + numbers.PRIOR) for markers in lists]
    np.testing.assert_allclose(dense_levels(posterior, slice(None))[: len(TYPES)], expected, atol=1 / cell_levels.STEPS)


def test_a_cells_probabilities_are_those_of_a_dense_version(demo, fitted_recipe):
    posterior, cells = cell_posterior(demo, fitted_recipe), np.arange(0, demo.n_cells, 7)
    tree, weights, populations = posterior.tree, posterior.weights, posterior.survey.populations

    def roots(levels):
        return np.split(np.sqrt(levels.clip(0) + numbers.TRACE) - np.sqrt(numbers.TRACE), 2)

    markers, negative = roots(dense_levels(posterior, cells))
    of_parts = posterior.judgement.probabilities
    *prior, none = (of_parts * (of_parts >= numbers.STRAY)) @ populations.shares[cells].T
    surplus = markers - posterior.levels.usual[: len(markers), populations.parts[cells]]
    leads = numbers.OVERRULE * (surplus - (prior * surplus[tree.anchors]).sum(axis=0))
    strays = numbers.STRAY * np.exp(leads) * (leads > 1) * (markers > 0) * ~tree.is_step[:, None]
    shown = tree.needs @ markers - (prior * markers[tree.anchors]).sum(axis=0)
    evidence = weights.cell_markers * shown + weights.cell_negative * tree.needs @ negative
    odds = np.vstack([(prior + strays) * np.exp(evidence), none + numbers.STRAY])
    expected = np.vstack([tree.paths.T @ odds[:-1], odds[-1]]) / odds.sum(axis=0)
    np.testing.assert_allclose(posterior.probabilities(cells), expected, atol=1e-4)
    np.testing.assert_allclose(of_parts.sum(axis=0), 1, atol=1e-5)
