"""The default method: score each type on its own evidence, pooled over the cell's neighbourhood."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial, reduce

import numpy as np

from roshi_core.embedding.neighbours import describe_neighbours
from roshi_core.knowledge.antibodies import MARKER_PREFIX
from roshi_core.methods.markers.ambient import is_ambient_alone
from roshi_core.methods.markers.confidence import Calibration
from roshi_core.methods.markers.decide import compared
from roshi_core.methods.markers.evidence import Evidence, Markers, Terms, evidence_for
from roshi_core.methods.markers.gene_ranges import gene_ranges
from roshi_core.methods.markers.lists import GeneList, Siblings, sibling_groups
from roshi_core.methods.markers.pooling import neighbourhood, pooled_groups, pooling_weights
from roshi_core.methods.markers.proteins import antibody_levels
from roshi_core.methods.markers.reasons import Candidate, MarkerValue
from roshi_core.methods.markers.sample import sample_of
from roshi_core.model.annotation import Diagnostic, GroupScores
from roshi_core.model.antibodies import antibodies
from roshi_core.model.dataset import Dataset
from roshi_core.model.recipe import Recipe
from roshi_core.support.progress import Progress

FIRST_LEVEL = Calibration(intercept=4.12, score=0.88, rival=-0.9, borrowed=-0.54, dissent=-0.84)
SUBTYPES = Calibration(intercept=1.73, score=0.48, lead=2.66, siblings=-0.53, borrowed=-0.54)
_BYTES_PER_SCORE, _BYTES_PER_NEIGHBOUR = 6, 12


def refusal(dataset: Dataset, recipe: Recipe) -> Diagnostic | None:
    if not any(genes.found for own in sibling_groups(dataset, recipe)[None].speakers for _, genes in own):
        return Diagnostic(
            "too_few_markers",
            "None of the first level's markers is in the data, so no cell can be labelled. "
            "Check the species and the gene names, or choose another panel.",
        )
    if is_ambient_alone(dataset, recipe):
        return Diagnostic(
            "ambient_alone",
            "All barcodes hold the same mix of several lineages' markers, and differ no more than random draws do. "
            "They are empty droplets, so none gets a type. Open the filtered matrix.",
        )
    return None


def prepare(dataset: Dataset, recipe: Recipe, progress: Progress) -> None:
    """Find the neighbours, and read every marker of the panel in one pass."""
    pooling_weights(dataset, recipe.neighbours, recipe.filters, progress)
    lists = [genes for own in sibling_groups(dataset, recipe).values() for genes in own.lists]
    per_cell = _BYTES_PER_SCORE * len(lists) + _BYTES_PER_NEIGHBOUR * recipe.neighbours.count
    dataset.cache.make_room(per_cell * dataset.n_cells)
    evidence_for(dataset, recipe, lists)


def score_siblings(dataset: Dataset, recipe: Recipe, siblings: Siblings, cells: np.ndarray) -> GroupScores:
    lists, spare = (
        tuple(tuple(genes for _, genes in own) for own in named) for named in (siblings.speakers, siblings.stand_ins)
    )

    def score() -> GroupScores:
        evidence = [_strongest(dataset, recipe, own) for own in lists]
        scores = [own.score if wins else 0 * own.score for own, wins in zip(evidence, siblings.can_win, strict=True)]
        for row, wins in enumerate(siblings.can_win):
            if own := spare[row] + (() if wins else lists[row]):  # Rivals must not inherit an untestable type's cells.
                rival = reduce(np.maximum, scores[:row] + scores[row + 1 :], np.zeros_like(scores[row]))
                scores[row] = np.maximum(scores[row], np.minimum(_strongest(dataset, recipe, own).score, rival))

        def log_p_of(column: int, cells: np.ndarray) -> np.ndarray:
            return scores[column].take(cells) * np.float32(-np.log(10))

        borrowed = [own.borrowed for own in evidence]
        if siblings.parent:
            return compared(siblings, cells, log_p_of, SUBTYPES, borrowed)
        return compared(siblings, cells, log_p_of, FIRST_LEVEL, borrowed, partial(lineage_dissent, dataset, recipe))

    if siblings.parent:
        return score()
    # The same cells reach the first level whatever the thresholds are.
    scores = dataset.recent.get(("first-level scores", lists, spare, recipe.neighbours, recipe.filters), score)
    return replace(scores, types=siblings.types)


def lineage_dissent(
    dataset: Dataset, recipe: Recipe, cells: np.ndarray, best: np.ndarray, best_log_p: np.ndarray
) -> np.ndarray:
    """The share of each cell's neighbourhood that has another best lineage, or none by the default threshold."""
    has_one = best_log_p <= np.log(recipe.rules.first_level.p_value)
    weights = pooling_weights(dataset, recipe.neighbours, recipe.filters)
    groups, none = np.zeros(dataset.n_cells, np.int32), int(best.max(initial=0)) + 1
    groups[cells] = best + (none - best) * ~has_one
    rows, shares = pooled_groups(weights, groups, none + 1)
    return np.maximum(1 - shares.take(rows.take(cells) * np.int64(none + 1) + best), 0)


def _strongest(dataset: Dataset, recipe: Recipe, lists: Sequence[GeneList]) -> Evidence:
    def stronger(one: Evidence, other: Evidence) -> Evidence:
        wins = other.score > one.score
        return Evidence(np.maximum(one.score, other.score), one.borrowed & ~wins | other.borrowed & wins)

    evidence = evidence_for(dataset, recipe, lists)
    key = ("strongest", lists, recipe.neighbours, recipe.filters)
    return dataset.cache.get(key, lambda: reduce(stronger, evidence)) if len(lists) > 1 else evidence[0]


def common_markers(dataset: Dataset, recipe: Recipe, genes: tuple[int, ...]) -> list[int]:
    ranges = gene_ranges(sample_of(dataset, recipe.neighbours, recipe.filters), genes)
    return [gene for gene in genes if ranges[gene].is_common]


def candidates(dataset: Dataset, recipe: Recipe, siblings: Siblings, scores: GroupScores, row: int) -> list[Candidate]:
    """Each type with the markers of the list that spoke for it. The two best have their markers' levels."""
    cell, values = int(scores.cells[row]), np.abs(scores.log_p(scores.cells[[row]])[0].astype(float)) / np.log(10)
    order = np.argsort(-values, kind="stable")
    found = [Candidate(siblings.types[column], float(values[column])) for column in order]
    near, around = neighbourhood(pooling_weights(dataset, recipe.neighbours, recipe.filters), cell)
    for place, column in enumerate(order[:2]):
        names, lists = zip(*siblings.speakers[column], *siblings.stand_ins[column], strict=True)
        heard, scored = (
            len(siblings.speakers[column]),
            [own.score[cell] for own in evidence_for(dataset, recipe, lists)],
        )
        speaker = int(np.argmax(scored if values[column] > max(scored[:heard]) + 1e-3 else scored[:heard]))
        found[place] = _detailed(dataset, recipe, found[place], lists[speaker], cell, near, around)
        if not siblings.can_win[column] and scored[speaker] > values[column] + 1e-3:
            found[place] = found[place]._replace(held_back=speaker < heard)
        if speaker:
            found[place] = found[place]._replace(through=names[speaker], stands_in=speaker >= heard)
    return found


def _detailed(
    dataset: Dataset,
    recipe: Recipe,
    candidate: Candidate,
    genes: GeneList,
    cell: int,
    near: np.ndarray,
    around: np.ndarray,
) -> Candidate:
    """`near` and `around` are the `neighbourhood` of `cell`."""
    markers, values = Markers(dataset, recipe, [genes], near), dataset.matrix[cell].toarray().ravel()
    own, row = markers.own_terms(genes), int(np.searchsorted(near, cell))
    terms, alone = Terms(*(around @ term for term in own)), Terms(*(term[row] for term in own))
    terms, alone = markers.with_proteins(genes, terms, alone, row=row)
    rows = [
        _antibody_value(dataset, name, cell, negative=negative)
        for negative, listed in ((False, genes.antibodies), (True, genes.negative_antibodies))
        for name in listed
        if np.isfinite(antibodies(dataset)[name].iloc[cell])
    ]
    rows += [
        MarkerValue(
            dataset.genes.symbols[gene],
            float(values[gene]),
            None if markers.ranges[gene].is_common else max(markers.pooled_level(gene, around), 0),
            negative,
        )
        for negative, listed in ((False, genes.markers), (True, genes.negative_markers))
        for gene in listed
    ]
    return candidate._replace(
        markers=tuple(rows), unopposed=float(terms.unopposed), own_share=float(terms.own_share(alone))
    )


def _antibody_value(dataset: Dataset, name: str, cell: int, *, negative: bool) -> MarkerValue:
    value, levels = float(antibodies(dataset)[name].iloc[cell]), antibody_levels(dataset, name)
    return MarkerValue(MARKER_PREFIX + name, value, None if levels is None else float(levels[cell]), negative)


def neighbours_used(dataset: Dataset, recipe: Recipe) -> str:
    if dataset.lacks_zeros:
        return "None. The values have no zeros to fill in, so each cell was scored alone."
    return describe_neighbours(dataset, recipe.neighbours, recipe.filters)


def description(recipe: Recipe) -> str:
    return (
        "From the first level of the hierarchy down, each type was scored on its own markers. Each marker's level "
        "within a cell was scaled between its background and its peak in the dataset, and averaged over the cell's "
        "neighbourhood. The mean over the markers was reduced for expressed negative markers, and where the cell "
        "itself showed few of the markers. Scores are given as p = 10^-score, which is not an error rate. The "
        "confidence of a label comes from a logistic calibration of the two best scores and the neighbours' agreement "
        "on public labelled data."
    )
