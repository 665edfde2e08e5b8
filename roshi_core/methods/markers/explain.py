"""Retrace one cell's way down the tree."""

from dataclasses import replace

import numpy as np

from roshi_core.methods.markers.decide import UNCERTAIN, decide
from roshi_core.methods.markers.diagnostics import refusal
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.methods.markers.lists import sibling_groups
from roshi_core.methods.markers.method import method_of
from roshi_core.methods.markers.paper.vote import count_votes, voters
from roshi_core.methods.markers.reasons import Candidate, Reasons, Step
from roshi_core.methods.markers.wording import verdict
from roshi_core.model.annotation import HOW_GIVEN, WHY_FILTERED, Annotation, DecidedBy, GroupScores
from roshi_core.model.dataset import Dataset
from roshi_core.model.recipe import Recipe


def explain(dataset: Dataset, recipe: Recipe, cell: int) -> Reasons:
    """Why the cell at this position has its label."""
    annotation = annotate_dataset(dataset, recipe)
    name, label = str(dataset.cell_names[cell]), annotation.labels[annotation.codes[cell]]
    decided_by = DecidedBy(annotation.decided_by[cell])
    if label == "filtered":
        return Reasons(name, label, (), f"This cell is among those {WHY_FILTERED[decided_by]}, so it has no type.")
    note = None
    if annotation.is_given[cell]:
        note = f"This cell was labelled “{label}” {HOW_GIVEN[decided_by]}. That holds whatever its markers say."
    elif decided_by == DecidedBy.earlier_work:
        note = f"Beside the markers below, its likeness to cells that were named “{label}” before counted too."
    if refused := refusal(dataset, recipe):
        return Reasons(name, label, (), note or refused.message)
    if not dataset.genes_per_cell[cell]:
        return Reasons(name, label, (), note or "This cell has no counts at all.")

    steps = [_step(dataset, annotation, annotation.groups[None], cell)]
    while (below := steps[-1].votes[0][0] if steps[-1].votes else steps[-1].outcome) in annotation.groups:
        steps.append(_step(dataset, annotation, annotation.groups[below], cell))
    return Reasons(name, label, tuple(steps), note, float(annotation.confidence[cell]))


def _step(dataset: Dataset, annotation: Annotation, scores: GroupScores, cell: int) -> Step:
    recipe, row = annotation.recipe, int(np.searchsorted(scores.cells, cell))
    thresholds, siblings = recipe.thresholds(scores.parent), sibling_groups(dataset, recipe)[scores.parent]
    outcomes = decide(scores, thresholds)
    won = outcomes[row] >= 0
    outcome = scores.types[outcomes[row]] if won else "uncertain" if outcomes[row] == UNCERTAIN else "unknown"
    candidates = tuple(
        found._replace(markers=tuple(sorted(found.markers, key=lambda marker: (marker.negative, -marker.weight))))
        for found in method_of(recipe).candidates(dataset, recipe, siblings, scores, row)
    )
    confidence = float(annotation.chances(outcome, np.array([cell]))[0]) if won else None
    if confidence is not None and (of_winner := candidates[0].probability):
        candidates = tuple(c._replace(probability=(c.probability or 0) / of_winner * confidence) for c in candidates)
    best, log_p = candidates[0], float(scores.best_log_p[row])
    contenders = tuple(c.name for place, c in enumerate(candidates) if place < 2 or _ratio(best, c) > thresholds.ratio)
    votes: tuple[tuple[str, int], ...] = ()
    if recipe.rules.lends_types and not won and any(name in annotation.groups for name in scores.types):
        voting = voters(dataset, recipe, np.array([cell]))
        counts = count_votes(voting, scores.cells, outcomes, dataset.n_cells, len(scores.types))[0]
        votes = tuple((scores.types[c], int(counts[c])) for c in np.argsort(-counts, kind="stable") if counts[c])
    step = Step(
        scores.parent,
        thresholds,
        candidates,
        outcome,
        float(np.exp(log_p)),
        float(np.exp(log_p - scores.second_log_p[row])),
        confidence,
        contenders if outcome == "uncertain" else (),
        votes,
    )
    return replace(step, verdict=verdict(step, annotation.labels[annotation.codes[cell]]))


def _ratio(best: Candidate, other: Candidate) -> float:
    return (other.probability or 0) / best.probability if best.probability else 10 ** (other.score - best.score)
