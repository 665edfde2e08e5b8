"""Train a model on some references."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd

from roshi_core.methods.immclassifier.combat import BROAD, fit_correction
from roshi_core.methods.immclassifier.forest import Forest, train_forest
from roshi_core.methods.immclassifier.likeness import landmark_genes
from roshi_core.methods.immclassifier.model import Model, joined
from roshi_core.methods.immclassifier.networks import BATCH_SIZE, Batch, Network, train_network
from roshi_core.methods.immclassifier.reference import Reference
from roshi_core.methods.immclassifier.training_set import DRAWS_PER_TYPE, draw
from roshi_core.methods.immclassifier.tree import PARENTS, SIBLINGS, TREE
from roshi_core.support.progress import Progress
from roshi_core.support.threads import each_in_parallel

NETWORKS = 10
ROWS_PER_TYPE = 160
HIDE_SOURCE_FOREST, HIDE_OTHER_FOREST = 0.35, 0.15
"""How often a network must do without a forest. A query has no forest of its own study to lean on."""
FULL_WEIGHT_CELLS = 20
"""A type with this many cells counts half as much as a large one."""
WEIGHT_AGAINST_MEMORY_KINDS = 0.5
"""The weight with which a plain memory cell counts against each kind of memory cell. Few references name any of
them, so without it every effector cell of healthy blood is given the one kind that they do name, such as exhausted."""
_MEMORY_KINDS = np.array([node.parent in ("CD4 memory", "CD8 memory") for node in TREE.types])


def train_model(references: Sequence[Reference], features: Sequence[pd.Index], progress: Progress) -> Model:
    genes = all_genes(features)
    begun: list[str] = []

    def begin(step: str) -> None:
        progress(len(begun) / (2 * len(references) + NETWORKS), step)
        begun.append(step)

    def learn(number: int) -> tuple[Forest, np.ndarray, np.ndarray, np.ndarray]:
        begin(f"Learning the types of {references[number].name}")
        profiles, codes = draw(references[number], genes)
        forest, held_out = train_forest(profiles, codes, genes.get_indexer(features[number]))
        kept = np.arange(len(codes)) % DRAWS_PER_TYPE < ROWS_PER_TYPE
        return forest, profiles[kept], BROAD[references[number].nodes[codes[kept]]], held_out[kept]

    def compare(number: int) -> np.ndarray:
        begin("Comparing the references with each other")
        _, profiles, broad, held_out = learnt[number]
        votes = [
            held_out if other is references[number] else _votes_of(forest, other, profiles, broad)
            for other, forest in zip(references, forests, strict=True)
        ]
        return joined(references, votes)

    def train(seed: int) -> Network:
        begin(f"Training network {seed + 1} of {NETWORKS}")
        return train_network(next_batch, seed)

    learnt = each_in_parallel(learn, range(len(references)))
    forests = [forest for forest, *_ in learnt]
    next_batch = _batches(references, np.vstack(each_in_parallel(compare, range(len(references)))))
    return Model(references, genes, forests, each_in_parallel(train, range(NETWORKS)))


def all_genes(features: Sequence[pd.Index]) -> pd.Index:
    return pd.Index(np.concatenate([*features, landmark_genes()])).unique()


def _votes_of(forest: Forest, reference: Reference, profiles: np.ndarray, broad: np.ndarray) -> np.ndarray:
    """A forest's probabilities for another reference's profiles. Half stay uncorrected, as a query is at first."""
    inputs, rng = forest.inputs(profiles), np.random.default_rng(0)
    order = rng.permutation(len(inputs))
    corrected = fit_correction(forest, reference.nodes, inputs[order], broad[order])(inputs)
    return forest.probabilities(np.where(rng.random((len(inputs), 1)) < 0.5, corrected, inputs))


def _batches(references: Sequence[Reference], inputs: np.ndarray) -> Callable[[np.random.Generator], Batch]:
    """`inputs` has `ROWS_PER_TYPE` rows, and one column, for each type of each reference."""
    source = np.repeat(np.arange(len(references)), [len(reference.types) for reference in references])
    bits = np.vstack([reference.targets for reference in references])
    cells = np.concatenate([np.bincount(reference.codes) for reference in references])
    chance = cells / (cells + FULL_WEIGHT_CELLS)
    chance /= chance.sum()
    weights = _bit_weights(bits, chance)
    stops = np.concatenate([reference.nodes for reference in references])[:, None] == PARENTS
    weights[stops & np.isnan(bits) & _MEMORY_KINDS] = WEIGHT_AGAINST_MEMORY_KINDS
    knows = np.array([(reference.targets == 1).any(0) for reference in references])

    def next_batch(rng: np.random.Generator) -> Batch:
        types = rng.choice(len(bits), BATCH_SIZE, p=chance)
        is_source = source[types, None] == np.arange(len(references))
        shown = rng.random(is_source.shape) >= np.where(is_source, HIDE_SOURCE_FOREST, HIDE_OTHER_FOREST)
        rows = inputs[types * ROWS_PER_TYPE + rng.integers(ROWS_PER_TYPE, size=BATCH_SIZE)]
        # A cell whose type no remaining forest knows would teach that vague votes mean this type.
        unknown = ~(shown @ knows)
        unfair = unknown & (unknown & (bits[types] == 1)).any(1, keepdims=True)
        return _blended((rows * shown[:, source], np.nan_to_num(bits[types]), weights[types] * ~unfair), rng)

    return next_batch


def _blended(batch: Batch, rng: np.random.Generator) -> Batch:
    """Mix each row with up to half of another (mixup). From clear cells alone, networks learn only certainty."""
    (inputs, bits, weights), share = batch, rng.random((len(batch[0]), 1), np.float32) / 2
    squares, hits, weights = ((1 - share) * a + share * np.roll(a, 1, 0) for a in (inputs**2, bits * weights, weights))
    return np.sqrt(squares), hits / np.maximum(weights, 1e-9), weights


def _bit_weights(bits: np.ndarray, chance: np.ndarray) -> np.ndarray:
    """Types by nodes. That references name many kinds of T cell and one of NK cell is no sign of what a query holds."""
    mass = chance @ (bits == 1)
    even = (SIBLINGS @ mass) / np.maximum(SIBLINGS @ (mass > 0), 1)
    boost = ((bits == 1) * np.sqrt(even / np.maximum(mass, 1e-9))) @ SIBLINGS
    return (np.where(boost > 0, boost, 1) * ~np.isnan(bits)).astype(np.float32)
