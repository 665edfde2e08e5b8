"""Judge groups of cells against every type at once: a softmax over the types and "none of these"."""

from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp

from roshi_core.methods.markers.pooled.levels import Levels, Survey
from roshi_core.methods.markers.pooled.numbers import EXAMPLE, PRIOR, TRACE, Weights
from roshi_core.methods.markers.pooled.tree import Tree

Features = dict[str, np.ndarray]
"""By the name of its weight: types by groups."""


@dataclass(frozen=True, eq=False)
class Judgement:
    features: Features
    probabilities: np.ndarray
    """Types, and then none of them, by groups. A type's row is for stopping at it: its subtypes have their own."""
    is_ruled_out: np.ndarray
    """Types by groups: whether the type's defining markers are all measured and off."""


def judge(tree: Tree, survey: Survey, weights: Weights, levels: Levels | None = None) -> Judgement:
    """The survey's parts and populations, or else the groups of `levels`, in the context that the parts give."""
    features, parts = marker_features(tree, survey.levels), slice(survey.n_parts)
    first_pass = _probabilities(tree, features, weights)[:-1, parts]
    votes = np.sqrt(survey.levels.samples[:, parts])
    by_sample = first_pass @ (votes / np.maximum(votes.sum(axis=1, keepdims=True), 1)).T
    is_empty = _empty_droplets(tree, survey) if levels is None else False
    features = features if levels is None else marker_features(tree, levels)
    levels = levels or survey.levels
    features = features | _context(tree, by_sample @ (levels.samples / np.maximum(levels.samples.sum(axis=0), 1)))
    probabilities, is_ruled_out = _probabilities(tree, features, weights), _ruled_out(tree, levels)
    _stop_above(tree, probabilities, is_ruled_out)
    probabilities = np.where(is_empty, np.arange(len(probabilities))[:, None] == len(tree.types), probabilities)
    return Judgement(features, probabilities, is_ruled_out)


def of_parts(survey: Survey, probabilities: np.ndarray) -> np.ndarray:
    """Parts by types and none: the mean of each part's probabilities and its population's."""
    around = probabilities[:, survey.n_parts + survey.populations.population_of_part]
    return np.ascontiguousarray((probabilities[:, : survey.n_parts] + around).T / 2, np.float32)


def marker_features(tree: Tree, levels: Levels) -> Features:
    """Most belong to anchors or to steps, and are 0 for the other kind."""
    on_path = sp.csr_matrix(tree.paths) @ tree.listed
    lengths = np.sqrt(on_path.power(2) @ levels.measured + PRIOR)
    explained = on_path @ levels.specific_squared / (lengths * (levels.specific_norms + TRACE))
    with_steps, is_below = explained.copy(), (tree.anchors != tree.lineages)[:, None]
    np.maximum.at(with_steps, tree.anchors, explained)
    level, against = mean_level(tree.markers, levels), mean_level(tree.negative, levels)
    core, against, counts = np.sqrt(level), against / (against + level + TRACE), tree.defining @ levels.measured
    defining = np.where(counts > 0, np.sqrt(tree.defining @ levels.specific / np.maximum(counts, 1)), core)
    of_anchors = {
        "likeness": on_path @ levels.absolute / (lengths * (levels.absolute_norms + TRACE)),
        "explained": (with_steps - explained[tree.lineages]) * is_below,
        "core": np.minimum(core, core[tree.lineages]),
        "defining": defining[tree.lineages],
        "negative": against,
        "stands_alone": core * is_below,
    }
    of_steps = {
        "step": np.ones_like(core),
        "step_core": core,
        "step_anchor": core[tree.anchors],
        "step_negative": against,
    }
    strongest = [
        levels.specific_squared[genes].max(axis=0, initial=0)
        for genes in np.split(tree.negative.indices, tree.negative.indptr[1:-1])
    ]
    return (
        _only(of_anchors, ~tree.is_step) | _only(of_steps, tree.is_step) | {"strongest_negative": np.array(strongest)}
    )


def _only(features: Features, types: np.ndarray) -> Features:
    return {name: values * types[:, None] for name, values in features.items()}


def mean_level(lists: sp.csr_matrix, levels: Levels) -> np.ndarray:
    """Lists by groups: the weighted mean of the specific levels of the genes that were measured."""
    return np.asarray(lists @ levels.specific / (lists @ levels.measured + PRIOR))


def _context(tree: Tree, shares: np.ndarray) -> Features:
    """`shares` is types by groups: how much of the group's samples each type seems to make up."""

    def places_of(field: str) -> tuple[np.ndarray, np.ndarray]:
        """Types by tissues, or by stages: where each occurs, and how it divides its share among these."""
        places = [getattr(cell_type, field) for cell_type in tree.types]
        names = sorted({name for listed in places for name in listed})
        occurs = np.array([[name in listed for name in names] for listed in places], np.float32)
        return occurs, occurs / np.maximum(occurs.sum(axis=1, keepdims=True), 1)

    (tissues, by_tissue), (stages, by_stage) = places_of("tissues"), places_of("stages")
    has_tissues, has_stages = by_tissue.sum(axis=1, keepdims=True), by_stage.sum(axis=1, keepdims=True)
    # A type is no sign of its own tissue. It is one of its stage, or a pure culture would have none.
    others = (tree.anchors[:, None] != tree.anchors) * has_tissues.T
    support = (tissues @ by_tissue.T * others) @ shares
    best = np.minimum((by_tissue.T @ shares).max(axis=0, initial=0), others @ shares)
    context = np.log(np.minimum((support + TRACE) / (best + TRACE), 1)) * has_tissues
    context += np.log(stages @ by_stage.T @ shares + TRACE) * has_stages / 2
    prevalence = _only({"prevalence": np.log1p(tree.paths.T @ shares / TRACE)[tree.lineages]}, ~tree.is_step)
    return {"context": context - context[tree.parents] * tree.is_step[:, None]} | prevalence


def _probabilities(tree: Tree, features: Features, weights: Weights) -> np.ndarray:
    logits = sum(getattr(weights, name) * values for name, values in features.items())
    logits += EXAMPLE * tree.has_example[:, None]
    odds = np.exp(np.where(tree.has_genes[:, None], logits, -np.inf), dtype=float)
    # Anchors compete with each other and with none. Steps compete with their siblings, and with stopping at the parent.
    steps = np.flatnonzero(tree.is_step)
    totals, probabilities = np.ones_like(odds), np.vstack([odds, np.full(odds.shape[1], np.exp(weights.none))])
    np.add.at(totals, tree.parents[steps], odds[steps])
    probabilities /= odds[~tree.is_step].sum(axis=0) + probabilities[-1]
    probabilities[:-1] /= totals
    for place in steps:
        probabilities[place] = probabilities[tree.parents[place]] * odds[place] / totals[place]
    return probabilities


def _empty_droplets(tree: Tree, survey: Survey) -> np.ndarray:
    """For the survey's parts and populations: whether they may be ambient RNA, and hold markers of several lineages."""
    lineages, is_empty = np.flatnonzero(tree.parents < 0), survey.may_be_ambient.copy()
    for population in np.flatnonzero(is_empty):
        is_on = survey.levels.absolute[:, survey.n_parts + population] >= 0.5
        first = lineages[np.argmax(tree.markers[lineages] @ is_on)]
        is_on[tree.markers[tree.paths[:, first] > 0].indices] = False
        is_empty[population] = (tree.markers[lineages] @ is_on > PRIOR).any()
    return np.r_[is_empty[survey.populations.population_of_part], is_empty]


def _ruled_out(tree: Tree, levels: Levels) -> np.ndarray:
    ruled_out = np.zeros((len(tree.types), levels.absolute.shape[1]), bool)
    for place in np.flatnonzero(tree.is_defined):
        genes = tree.defining.indices[slice(*tree.defining.indptr[place : place + 2])]
        ruled_out[place] = ((levels.absolute[genes] < TRACE) & (levels.measured[genes] > 0)).all(axis=0)
    return ruled_out


def _stop_above(tree: Tree, probabilities: np.ndarray, is_ruled_out: np.ndarray) -> None:
    """Hand a ruled-out type's probability to its parent, with that of the subtypes that need its markers."""
    needs = tree.steps + np.eye(len(tree.types), dtype=np.float32)[tree.anchors]
    is_closed = needs @ is_ruled_out > 0
    for place in np.flatnonzero(is_closed.any(axis=1))[::-1]:
        probabilities[tree.parents[place]] += probabilities[place] * is_closed[place]
        probabilities[place] *= ~is_closed[place]
