"""The tissues from which a dataset seems to come."""

import numpy as np

from roshi_core.analysis.own_genes import LEAST_CELLS, atlas_lists, default_sample, own_evidence
from roshi_core.knowledge import atlas
from roshi_core.methods.markers.evidence import evidence_for
from roshi_core.model.dataset import Dataset
from roshi_core.read.markers.builtin import types_of_tissues, whole_atlas

BLOOD = "blood"
"""Every tissue holds some."""
WITNESS_SCORE, WITNESS_SHARE, WITNESS_TISSUES, WITNESS_GENES = 2, 0.01, 4, 2
"""A tissue is present if types that few tissues have reach this score in this share of the cells, on this many genes'
worth of their own. For a second tissue they must also lead all else by half that score."""


def tissues_of(dataset: Dataset) -> tuple[str, ...]:
    """The likeliest first, and blood last."""
    return (*witnesses_of(dataset), BLOOD)


def witnesses_of(dataset: Dataset) -> dict[str, list[str]]:
    """The tissues that the cells suggest, each with the types that speak for it."""
    return dataset.cache.get(("tissues",), lambda: {} if dataset.genes.species == "other" else _find_tissues(dataset))


def _find_tissues(dataset: Dataset) -> dict[str, list[str]]:
    """Takes one tissue after another: always that whose own types best explain the cells that are still unexplained."""
    (sample, recipe), known, names = default_sample(dataset), atlas.atlas_types(), np.array(atlas.independent_types())
    lists = atlas_lists(dataset, names)
    scores = np.array([own.score for own in evidence_for(sample, recipe, lists)])
    expected = np.isin(names, types_of_tissues([BLOOD]))
    is_telling = np.array([len(known[name].tissues) <= WITNESS_TISSUES for name in names])
    for row, name in enumerate(names):  # A rod is a neuron too, but says more about the tissue.
        above = np.isin(names, whole_atlas(dataset.genes.species).path(name)[:-1]) & ~expected
        scores[above] *= scores[row] < WITNESS_SCORE
    best = (scores * (expected | is_telling)[:, None]).argmax(axis=0)

    def is_witness(row: int) -> bool:
        cells = np.flatnonzero((best == row) & (scores[row] >= WITNESS_SCORE))
        return len(cells) >= LEAST_CELLS and own_evidence(dataset, str(names[row]), cells, known)[0] >= WITNESS_GENES

    witnesses = np.array([not expected[row] and is_witness(row) for row in range(len(names))])
    members = {tissue: np.array([tissue in known[name].tissues for name in names]) for tissue in atlas.tissues()}
    # Of tissues that explain the same cells, the one that their types name first.
    homes = {
        tissue: own + 0.01 * np.array([known[n].tissues[0] == tissue for n in names]) for tissue, own in members.items()
    }
    found: dict[str, list[str]] = {}
    while (rows := np.flatnonzero(witnesses & ~expected)).size:
        to_beat = np.maximum(scores[expected].max(axis=0) + WITNESS_SCORE / 2 * bool(found), WITNESS_SCORE)
        gains = np.maximum(scores[rows] - to_beat, 0)
        tissue = max(homes, key=lambda tissue: (gains * homes[tissue][rows, None]).max(axis=0).sum())
        own = gains * members[tissue][rows, None]
        winners = rows[own.argmax(axis=0)[own.any(axis=0)]]
        if len(winners) < max(WITNESS_SHARE * sample.n_cells, LEAST_CELLS):
            break
        counts = np.bincount(winners)
        found[tissue] = [str(names[row]) for row in np.argsort(-counts, kind="stable") if counts[row]]
        expected |= members[tissue]
    return found
