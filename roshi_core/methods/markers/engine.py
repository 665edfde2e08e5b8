"""Walk the tree of types: score each group of siblings, decide, and send the winners down."""

from collections.abc import Callable
from functools import partial

import numpy as np

from roshi_core.methods.markers.decide import decide
from roshi_core.methods.markers.diagnostics import diagnose, refusal
from roshi_core.methods.markers.lists import Siblings, sibling_groups
from roshi_core.methods.markers.method import method_of
from roshi_core.methods.markers.paper.vote import borrow_types
from roshi_core.model.annotation import STATUS_LABELS, Annotation, DecidedBy, GroupScores
from roshi_core.model.dataset import Dataset
from roshi_core.model.layers import kept_cells, with_decisions
from roshi_core.model.recipe import Recipe
from roshi_core.support.progress import Progress, silent

Scorer = Callable[[Siblings, np.ndarray], GroupScores]
"""Scores a group of siblings on the cells that reach it."""


def annotate_dataset(dataset: Dataset, recipe: Recipe, progress: Progress = silent) -> Annotation:
    """Label every cell. Results and their parts are cached, so an edit computes only what it touches."""

    def build() -> Annotation:
        method = method_of(recipe)
        if not refusal(dataset, recipe):
            method.prepare(dataset, recipe, progress)
        return walk_tree(dataset, recipe, partial(method.score_siblings, dataset, recipe))

    return dataset.recent.get(("annotation", recipe), build)


def walk_tree(dataset: Dataset, recipe: Recipe, score: Scorer) -> Annotation:
    """The annotation that follows from the scores that `score` gives."""
    labels = (*recipe.tree.names, *STATUS_LABELS)
    code_of = {label: code for code, label in enumerate(labels)}
    kept = kept_cells(dataset, recipe.filters)
    codes = np.where(kept, np.uint16(code_of["unknown"]), np.uint16(code_of["filtered"]))
    decided_by = np.zeros(dataset.n_cells, np.uint8)
    helped = np.zeros(dataset.n_cells, bool)  # Whether neighbours had a say on the cell's way down so far.

    groups = {} if refusal(dataset, recipe) else sibling_groups(dataset, recipe)
    reaching: dict[str | None, np.ndarray] = {None: np.flatnonzero(kept)}
    scored = {}
    for parent, siblings in groups.items():
        cells = reaching.pop(parent)
        scores = scored[parent] = score(siblings, cells)
        outcome = decide(scores, recipe.thresholds(parent))
        helped[cells.take(np.flatnonzero(scores.by_neighbours))] = True
        # Below the first level, a cell that wins nothing keeps the label that it has.
        rows = slice(None) if parent is None else np.flatnonzero(outcome >= 0)
        settled = cells[rows]
        code_of_outcome = np.array([code_of[name] for name in (*siblings.types, "uncertain", "unknown")], np.uint16)
        codes[settled], decided_by[settled] = code_of_outcome.take(outcome[rows]), helped.take(settled)

        branches = [(column, name) for column, name in enumerate(siblings.types) if name in groups]
        if branches and recipe.rules.lends_types:
            helped[cells.take(np.flatnonzero(outcome < 0))] = True
            outcome = borrow_types(dataset, recipe, cells, outcome, len(siblings.types))
        reaching |= {name: cells.take(np.flatnonzero(outcome == column)) for column, name in branches}

    if not recipe.rules.takes_lists_as_written and any(cell_type.example for cell_type in recipe.panel.types):
        is_learnt = np.array([label in recipe.panel and bool(recipe.panel[label].example) for label in labels])
        decided_by[is_learnt[codes]] = DecidedBy.earlier_work
    return with_decisions(dataset, Annotation(recipe, labels, codes, decided_by, scored, diagnose(dataset, recipe)))
