"""Learn types from labelled cells, and tell the learnt types apart in other data.

A learnt type gets gene lists, with which it competes like any other, and an example: its mean profile. The examples
then divide among themselves the probability that a cell is of any learnt type.
"""

from dataclasses import dataclass
from functools import partial, reduce
from itertools import zip_longest
from operator import add

import numpy as np
import pandas as pd
import scipy.sparse as sp
from scipy.spatial.distance import pdist, squareform
from scipy.special import softmax

from roshi_core.embedding.communities import membership
from roshi_core.knowledge.labels import term_named
from roshi_core.methods.markers.pooled import numbers
from roshi_core.methods.markers.pooled.levels import Survey, survey_from
from roshi_core.methods.markers.pooled.numbers import (
    EXAMPLE_GENES,
    LEARNT_MARKERS,
    SHARPNESS,
    SUPPORTING_MARKERS,
)
from roshi_core.methods.markers.pooled.populations import Populations
from roshi_core.methods.markers.pooled.posterior import judge
from roshi_core.methods.markers.pooled.tree import Tree, tree_of
from roshi_core.model.annotation import STATUS_LABELS
from roshi_core.model.dataset import Dataset
from roshi_core.model.panel import CellType, Example, Panel
from roshi_core.model.ranked_matrix import Picked, RankedMatrix
from roshi_core.read.markers.builtin import with_whole_atlas
from roshi_core.statistics.moments import Moments, moments
from roshi_core.statistics.suggest import housekeeping, informative, marker_merit
from roshi_core.support.errors import InputError

_PER_UNIT, _ROUNDS, _RIVALS = 100, 5, 30


def learn_examples(
    reference: Dataset, labels: pd.Categorical, panel: Panel | None = None, *, with_atlas: bool = True
) -> Panel:
    """A type for each label that has cells. With `panel`, those that it has keep their places, markers and colours.

    `with_atlas` gives a label the atlas's lists where those fit it. Only examples may then tell two labels apart.
    """
    labels = pd.Categorical(labels).rename_categories(lambda name: str(name).strip())
    labels = labels.remove_categories([name for name in labels.categories if name.casefold() in ("", *STATUS_LABELS)])
    labels = pd.Categorical.from_codes(
        np.where(reference.totals > 0, labels.codes, -1), labels.categories
    ).remove_unused_categories()
    if not len(labels.categories):
        raise InputError("The reference has no labelled cells to learn from.")
    codes, count, panel = labels.codes.astype(np.int32), len(labels.categories), panel or Panel(name=reference.name)
    survey = survey_from(reference, Populations(codes, codes, np.arange(count), membership(codes + 1)[:, 1:]))
    symbols, sizes = reference.genes.human_symbols, np.bincount(codes[codes >= 0])
    is_usable = informative(reference) if informative(reference).sum() > LEARNT_MARKERS else np.ones(len(symbols), bool)
    usable = np.flatnonzero(is_usable & ~symbols.duplicated() & ~symbols.str.contains(r"\s|^$"))
    telling = usable[_telling_genes(survey.expression(usable))]
    groups = [moments(reference, codes == code) for code in range(count)]
    whole, nearest = reduce(add, groups), np.argsort(squareform(pdist([group.mean for group in groups])))
    matches = _atlas_matches(reference, survey) if with_atlas else [[]] * count
    genes, types = " ".join(symbols[telling]), {cell_type.name: cell_type for cell_type in panel.types}
    for column, (name, group, known) in enumerate(zip(labels.categories, groups, matches, strict=True)):
        cell_type = types.get(name) or CellType(name=name, ontology_id=term_named(name))
        levels = " ".join(map(str, np.rint(_PER_UNIT * survey.expression(telling)[:, column]).astype(int)))
        if not cell_type.markers and not panel.children(name):
            # The atlas's lists find it among all cells, so its own need only tell it from the labels most like it.
            rivals = [groups[other] for other in nearest[column, 1 : _RIVALS + 1]] if known else [whole - group]
            cell_type = _with_lists(cell_type, tuple(symbols[_best_markers(reference, group, rivals, usable)]), known)
        example = Example(cells=int(sizes[column]), genes=genes, levels=levels)
        types[name] = cell_type.replace(example=example, tissues=(), stages=())
    return Panel.of(types.values(), panel.name)


def _best_markers(reference: Dataset, group: Moments, rivals: list[Moments], usable: np.ndarray) -> np.ndarray:
    merit = (marker_merit(group, rivals) * ~housekeeping(reference, group))[usable]
    return usable[np.argsort(-merit, kind="stable")[: min(np.sum(merit > 0), LEARNT_MARKERS + SUPPORTING_MARKERS)]]


def _atlas_matches(reference: Dataset, survey: Survey) -> list[list[CellType]]:
    """For each label: the atlas's types from the first level down to the best anchor, while they are probable."""
    tree = tree_of(reference, with_whole_atlas(Panel(), reference))
    if not tree.types:
        return [[]] * len(survey.units)
    probabilities = judge(tree, survey, numbers.FITTED).probabilities[:-1]
    # Only on the way to the best anchor: a lineage of a hundred anchors can add up many faint chances.
    best = (membership(tree.anchors).T @ probabilities).argmax(axis=0)
    is_probable = (tree.paths.T @ probabilities > 1 / 3).T * tree.paths[best] * ~tree.is_step
    return [[tree.types[place] for place in np.flatnonzero(row)] for row in is_probable]


def _with_lists(cell_type: CellType, learnt: tuple[str, ...], known: list[CellType]) -> CellType:
    """The atlas's lists hold across assays and tissues, so a type that it recognises takes them, and its place."""
    cell_type = cell_type.replace(stands_alone=bool(cell_type.parent))
    if not known:
        return cell_type.replace(markers=learnt[:LEARNT_MARKERS], supporting_markers=learnt[LEARNT_MARKERS:])
    same = known[-1]
    mixed = (
        gene
        for pair in zip_longest(learnt, same.supporting_markers)
        for gene in pair
        if gene and gene not in same.markers
    )
    return cell_type.replace(
        markers=same.markers,
        negative_markers=same.negative_markers,
        defining_markers=same.defining_markers,
        supporting_markers=tuple(dict.fromkeys(mixed))[:SUPPORTING_MARKERS],
        ontology_id=cell_type.ontology_id or same.ontology_id,
        may_be_malignant=same.may_be_malignant,
    )


def _noise(means: np.ndarray) -> np.ndarray:
    """Per gene: its spread within a type, which for roots of counts grows with the root of its mean."""
    mean = means.mean(axis=1)
    return np.sqrt(mean + np.median(mean[mean > 0]) if mean.any() else mean + 1)


def _telling_genes(means: np.ndarray) -> np.ndarray:
    """Each type in turn gives the gene in which it stands out most."""
    leads = (means - means.mean(axis=1, keepdims=True)) / _noise(means)[:, None]
    ranks = np.argsort(np.argsort(-leads if means.shape[1] > 1 else -means, axis=0, kind="stable"), axis=0)
    return np.argsort(ranks.min(axis=1), kind="stable")[:EXAMPLE_GENES]


@dataclass(frozen=True, eq=False)
class Likeness:
    places: np.ndarray
    """Of the types that have examples."""
    logits: np.ndarray
    """These types by cells."""


def likeness(dataset: Dataset, tree: Tree, survey: Survey, familiar: np.ndarray) -> Likeness:
    """`familiar` is each part's probability of being of some type with an example."""
    places = np.flatnonzero(tree.has_example)
    examples = tuple(example for place in places if (example := tree.types[place].example))
    # In steps, so that an edit of a marker rarely needs a new pass over the cells.
    is_familiar = familiar > 0.5
    key = ("likeness", examples, survey, is_familiar.tobytes())
    return Likeness(places, dataset.cache.get(key, lambda: _logits(dataset, examples, survey, is_familiar)))


def _logits(dataset: Dataset, examples: tuple[Example, ...], survey: Survey, is_familiar: np.ndarray) -> np.ndarray:
    """Cosines to the examples, which are first shifted by what sets this dataset's like cells apart from them all."""
    profiles = [pd.Series(np.array(e.levels.split(), np.float32) / _PER_UNIT, e.genes.split()) for e in examples]
    profiles = [profile[~profile.index.duplicated()] for profile in profiles]
    shared = reduce(pd.Index.intersection, (profile.index for profile in profiles))
    columns = pd.Series([match.column for match in dataset.genes.match(shared)], shared).dropna().drop_duplicates()
    columns = columns[dataset.coverage.by_all[columns.to_numpy(int)]]
    if len(columns) < 2 or len(examples) < 2 or not is_familiar.any():
        return np.zeros((len(examples), dataset.n_cells), np.float16)
    genes, means = columns.to_numpy(int), np.array([profile[columns.index] for profile in profiles]).T
    noise = _noise(means)[:, None]
    means, parts = means / noise, survey.expression(genes) / noise
    weights = survey.sizes * is_familiar
    weights, scales = weights / weights.sum(), SHARPNESS / (np.linalg.norm(parts, axis=0) + 1e-9)
    centres = means
    for _ in range(_ROUNDS):
        axes = centres / (np.linalg.norm(centres, axis=0) + 1e-9)
        expected = means @ (softmax(axes.T @ parts * scales, axis=0) @ weights)
        factor = (parts @ weights).sum() / max(expected.sum(), 1e-9)
        centres = factor * means + (parts @ weights - factor * expected)[:, None]
    axes = (centres / (np.linalg.norm(centres, axis=0) + 1e-9)).astype(np.float32)
    populations = survey.populations
    products = np.vstack(dataset.matrix.over_rows(partial(_root_products, genes, axes / noise)))
    products /= (np.sqrt(np.where(dataset.totals > 0, dataset.totals, np.inf)) * survey.units[populations.parts])[
        :, None
    ]
    # The cell counts three times as much as its neighbourhood.
    logits = (3 * products * scales[populations.parts, None] + populations.shares @ (axes.T @ parts * scales).T) / 4
    return np.ascontiguousarray((logits - logits.max(axis=1, keepdims=True)).T, np.float16)


def _root_products(genes: np.ndarray, axes: np.ndarray, matrix: RankedMatrix, first: int) -> np.ndarray:
    def product(picked: Picked) -> np.ndarray:
        roots = np.sqrt(np.maximum(picked.values, 0))
        return np.asarray(sp.csr_matrix((roots, picked.places, picked.ends), (len(picked.cells), len(genes))) @ axes)

    return np.vstack(matrix.pick(genes, product))
