"""Judge groups of cells against every type at once, in two kinds of contest that share their weights.

The anchors and "none of these" compete for the lineage. Within it, each type's subtypes compete with each other and
with stopping at that type.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import scipy.sparse as sp

from roshi_core.embedding.communities import membership
from roshi_core.methods.markers.pooled.levels import Levels, Survey
from roshi_core.methods.markers.pooled.numbers import EXAMPLE, PASSES, PRIOR, TRACE, Weights
from roshi_core.methods.markers.pooled.tree import Tree


class Features(NamedTuple):
    """For each contest, by the name of its weight: types by groups, or by 1 if it is the same for all."""

    of_anchors: dict[str, np.ndarray]
    of_subtypes: dict[str, np.ndarray]


@dataclass(frozen=True, eq=False)
class Judgement:
    features: Features
    probabilities: np.ndarray
    """Types, and then none of them, by groups. A type's row is for stopping at it: its subtypes have their own."""
    is_ruled_out: np.ndarray
    """Types by groups: whether the type's defining markers are all measured and off."""


def judge(tree: Tree, survey: Survey, weights: Weights, levels: Levels | None = None) -> Judgement:
    """The survey's parts, or else the groups of `levels`, in the context that the parts give."""
    features = of_markers = marker_features(tree, survey.levels)
    votes = np.sqrt(survey.levels.samples)
    votes /= np.maximum(votes.sum(axis=1, keepdims=True), 1)
    for _ in range(PASSES - 1):
        make_up = _probabilities(tree, features, weights)[:-1].astype(np.float32) @ votes.T
        features = _in_context(tree, of_markers, make_up, survey.levels)
    if levels is not None:
        features = _in_context(tree, marker_features(tree, levels), make_up, levels)
    probabilities, is_ruled_out = _probabilities(tree, features, weights), _ruled_out(tree, levels or survey.levels)
    _stop_above(tree, probabilities, is_ruled_out)
    if levels is None:
        probabilities[:, _empty_droplets(tree, survey)] = np.arange(len(probabilities))[:, None] == len(tree.types)
    return Judgement(features, probabilities, is_ruled_out)


def marker_features(tree: Tree, levels: Levels) -> Features:
    """A type is credited with the best of the subtypes that compete through it."""

    def mean(lists: sp.csr_matrix, values: np.ndarray) -> np.ndarray:
        return np.asarray(lists @ values / (lists @ levels.measured + PRIOR))

    on_path = (sp.csr_matrix(tree.paths) @ tree.listed).minimum(1) / 2
    lengths = np.sqrt(on_path.power(2) @ levels.measured + PRIOR)
    explained = np.sqrt(on_path @ levels.relative / (lengths * (levels.relative_norms + TRACE)))
    markers = np.sqrt(mean(tree.markers.multiply(levels.weights).tocsr(), levels.relative))
    # A length and not a mean: each negative marker may stand for another look-alike, so one is enough.
    against = np.unique(tree.negative.indices)
    negative = np.sqrt(tree.negative[:, against] @ (levels.weights[against, None] * levels.relative[against] ** 2))
    gain = tree.best_below(explained, tree.is_subtype) - explained[tree.parents]
    written = tree.paths @ np.array([len(t.markers + t.supporting_markers) for t in tree.types], np.float32)
    of_anchors = {
        "markers": markers,
        "negative": negative,
        "explained": tree.best_below(explained, tree.is_step),
        "uncommon": (tree.is_uncommon + tree.is_subtype.astype(np.float32))[:, None],
        # A few genes explain little of a population, even if they are right.
        "short_list": markers / (written[:, None] + PRIOR) ** 2,
        "lineage": mean(tree.markers, levels.absolute)[tree.lineages],
    }
    of_subtypes = {
        "markers": tree.best_below(markers, ~tree.is_step | ~tree.has_genes[tree.parents]),
        "negative": negative,
        "explained": gain,
        "uncommon": tree.is_uncommon[:, None].astype(np.float32),
        "subtype": np.ones((len(tree.types), 1), np.float32),
        "parent": markers[tree.anchors[tree.parents]],
        "stands_alone": gain * ~tree.is_step[:, None],
    }
    return Features(of_anchors, of_subtypes)


def _in_context(tree: Tree, features: Features, make_up: np.ndarray, levels: Levels) -> Features:
    """`make_up` is types by samples: how much of the sample each type seems to be. A group has its cells' samples'."""

    def places_of(field: str) -> tuple[np.ndarray, np.ndarray]:
        """Types by tissues, or by stages: where each occurs, and how it divides its share among these."""
        places = [getattr(cell_type, field) for cell_type in tree.types]
        names = sorted({name for listed in places for name in listed})
        occurs = np.array([[name in listed for name in names] for listed in places], np.float32)
        return occurs, occurs / np.maximum(occurs.sum(axis=1, keepdims=True), 1)

    (tissues, by_tissue), (stages, by_stage) = places_of("tissues"), places_of("stages")
    has_tissues, has_stages = by_tissue.sum(axis=1, keepdims=True), by_stage.sum(axis=1, keepdims=True)
    shares = make_up @ (levels.samples / np.maximum(levels.samples.sum(axis=0), 1))
    # A type is no sign of its own tissue. It is one of its stage, or a pure culture would have none.
    others = (tree.anchors[:, None] != tree.anchors) * has_tissues.T
    support = (tissues @ by_tissue.T * others) @ shares
    # A whole embryo has the germ layers, which belong to no tissue, and the beginnings of every organ.
    support += has_stages * ((has_stages * (1 - has_tissues)).T @ shares)
    best = np.minimum((by_tissue.T @ shares).max(axis=0, initial=0), others @ shares)
    context = np.log(np.minimum((support + TRACE) / (best + TRACE), 1)) * has_tissues
    context += np.log(stages @ (by_stage.T @ shares) + TRACE) * has_stages
    prevalence = np.log1p(tree.paths.T @ shares / TRACE)
    return Features(
        features.of_anchors | {"context": context, "prevalence": prevalence},
        features.of_subtypes | {"context": context - context[tree.parents], "prevalence": prevalence},
    )


def _probabilities(tree: Tree, features: Features, weights: Weights) -> np.ndarray:
    def odds(contest: dict[str, np.ndarray], competes: np.ndarray) -> np.ndarray:
        logits = sum(getattr(weights, name) * values for name, values in contest.items())
        logits += EXAMPLE * tree.has_example[:, None]
        return np.exp(logits, dtype=float) * competes[:, None]

    of_anchors = odds(features.of_anchors, ~tree.is_step & tree.has_genes)
    of_lineages = membership(tree.lineages, len(tree.types) + 1).T @ of_anchors
    of_lineages[-1] = np.exp(weights.none)
    probabilities = of_lineages / of_lineages.sum(axis=0)
    of_subtypes = odds(features.of_subtypes, tree.is_subtype & tree.leads_to_genes)
    of_subtypes /= np.exp(EXAMPLE * tree.has_example[tree.parents, None])  # Stopping at a learnt type gains as much.
    totals = 1 + membership(np.maximum(tree.parents, 0), len(tree.types)).T @ of_subtypes
    probabilities[:-1] /= totals
    for place in np.flatnonzero(tree.is_subtype):
        probabilities[place] = probabilities[tree.parents[place]] * of_subtypes[place] / totals[place]
    return probabilities


def _empty_droplets(tree: Tree, survey: Survey) -> np.ndarray:
    """Per part: whether it may be ambient RNA, and holds markers of several lineages."""
    lineages, is_empty = np.flatnonzero(tree.parents < 0), survey.may_be_ambient.copy()
    for part in np.flatnonzero(is_empty):
        is_on = survey.levels.absolute[:, part] >= 0.5
        first = lineages[np.argmax(tree.markers[lineages] @ is_on)]
        is_on[tree.markers[tree.paths[:, first] > 0].indices] = False
        is_empty[part] = (tree.markers[lineages].sign() @ is_on > PRIOR).any()
    return is_empty


def _ruled_out(tree: Tree, levels: Levels) -> np.ndarray:
    ruled_out = np.zeros((len(tree.types), levels.absolute.shape[1]), bool)
    for place in np.flatnonzero(tree.is_defined):
        genes = tree.defining.indices[slice(*tree.defining.indptr[place : place + 2])]
        ruled_out[place] = ((levels.absolute[genes] < TRACE) & (levels.measured[genes] > 0)).all(axis=0)
    return ruled_out


def _stop_above(tree: Tree, probabilities: np.ndarray, is_ruled_out: np.ndarray) -> None:
    """Hand a ruled-out type's probability to its parent, with that of the subtypes that need its markers."""
    is_closed = tree.needs @ is_ruled_out > 0
    for place in np.flatnonzero(is_closed.any(axis=1))[::-1]:
        probabilities[tree.parents[place]] += probabilities[place] * is_closed[place]
        probabilities[place] *= ~is_closed[place]
