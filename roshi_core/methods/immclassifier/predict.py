"""Apply a model to a dataset's cells."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from roshi_core.methods.immclassifier.combat import BROAD_TYPES, FITTED_CELLS, Correction, fit_correction
from roshi_core.methods.immclassifier.expression import Expression, at_common_depth, pooled
from roshi_core.methods.immclassifier.likeness import Likeness, broad_types, unlike_references
from roshi_core.methods.immclassifier.model import Model
from roshi_core.methods.immclassifier.sorted_samples import checked_by_markers, is_sorted
from roshi_core.methods.immclassifier.tree import NAMES
from roshi_core.support.progress import Progress
from roshi_core.support.threads import in_blocks, one_blas_thread

CORRECTION_ROUNDS = 2
QUICK_NETWORKS = 2
"""How many networks give the broad types that steer correction and pooling."""
MIN_OVERLAP = 0.6
"""A neighbour is pooled with a cell only if their probabilities of the broad types overlap this much."""
_BLOCK = 1024


@dataclass(frozen=True, eq=False)
class Prediction:
    mean: np.ndarray
    """Cells by nodes: the networks' mean probability, as float16."""
    deviation: np.ndarray
    likeness: np.ndarray
    """Per cell: how much it resembles the references' cells of its type."""
    pooled: np.ndarray
    """Per cell: whether neighbours took part."""


@one_blas_thread()
def predict_cells(
    model: Model,
    expression: Expression,
    cells: np.ndarray,
    neighbours: np.ndarray,
    by_markers: np.ndarray,
    progress: Progress,
) -> tuple[Prediction, bool]:
    """A row for each of `cells`, and whether they are a sorted sample.

    `neighbours` has a row for each too, of positions in `cells` or -1. `by_markers` is each one's node, or -1.
    """
    measured = model.genes.isin(expression.genes)
    progress(0, "Reading the feature genes")
    values, rows = at_common_depth(*expression.linear(cells, model.genes[measured])), np.arange(len(cells))[:, None]

    def profiles_of(members: np.ndarray) -> np.ndarray:
        profiles = np.full((len(members), len(measured)), np.nan, np.float32)
        profiles[:, measured] = pooled(values, members)
        return profiles

    progress(0.1, "Correcting for the difference between studies")
    sample = np.random.default_rng(0).permutation(len(cells))[:FITTED_CELLS]
    likeness = Likeness(model.references, model.genes, measured)
    corrections, one_family = _corrections(model, likeness, profiles_of(np.c_[rows[sample], neighbours[sample]]))

    # A cell of a rare type has neighbours of other types, which would drown it.
    roots = np.empty((len(cells), len(BROAD_TYPES)), np.float32)
    mean, deviation = np.zeros((2, len(cells), len(NAMES)), np.float16)
    alike, is_pooled = np.zeros(len(cells), np.float32), np.zeros(len(cells), bool)

    def look_alone(block: slice) -> None:
        progress(0.2 + 0.25 * block.start / len(cells), "Looking at each cell on its own")
        broad = _quick(model, _votes(model, corrections, profiles_of(rows[block])))[:, BROAD_TYPES]
        roots[block] = np.sqrt(broad / np.maximum(broad.sum(1, keepdims=True), 1e-9))

    def classify(block: slice) -> None:
        progress(0.45 + 0.55 * block.start / len(cells), "Classifying the cells")
        overlap = np.einsum("ct,cnt->cn", roots[block], roots[neighbours[block]])
        partners = np.where(overlap >= MIN_OVERLAP, neighbours[block], -1)
        profiles = profiles_of(np.c_[rows[block], partners])
        found = model.probabilities(_votes(model, corrections, profiles))
        alike[block] = likeness(profiles, broad_types(found.mean(0)))
        if one_family:
            as_given = _votes(model, [Correction()] * len(corrections), profiles)
            found = checked_by_markers(found, model.probabilities(as_given), by_markers[block])
        mean[block], deviation[block], is_pooled[block] = found.mean(0), found.std(0), (partners >= 0).any(1)

    for step in (look_alone, classify):
        in_blocks(step, len(cells), _BLOCK)
    return Prediction(mean, deviation, alike, is_pooled), one_family


def _votes(model: Model, corrections: Sequence[Correction], profiles: np.ndarray) -> list[np.ndarray]:
    pairs = zip(model.forests, corrections, strict=True)
    return [forest.probabilities(correct(forest.inputs(profiles))) for forest, correct in pairs]


def _quick(model: Model, votes: Sequence[np.ndarray]) -> np.ndarray:
    return model.probabilities(votes, QUICK_NETWORKS).mean(0)


def _corrections(model: Model, likeness: Likeness, profiles: np.ndarray) -> tuple[list[Correction], bool]:
    """Guess the types, correct as if they were right, and guess again. Also gives whether the sample is sorted.

    Cells unlike the references take no part. Progenitors taken for B cells would pass for a loss of HLA genes in the
    whole query, and making up for it would turn monocytes into dendritic cells.
    """
    corrections = [Correction()] * len(model.forests)
    for _ in range(CORRECTION_ROUNDS):
        votes = _votes(model, corrections, profiles)
        broad = broad_types(_quick(model, votes))
        broad[unlike_references(likeness(profiles, broad), broad)] = -1
        corrections = [
            fit_correction(forest, reference.nodes, forest.inputs(profiles), broad, vote)
            for forest, reference, vote in zip(model.forests, model.references, votes, strict=True)
        ]
    return corrections, is_sorted(broad)
