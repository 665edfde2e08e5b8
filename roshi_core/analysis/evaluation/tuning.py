"""Find the thresholds with the lowest cross-entropy on half of the known cells, and judge them on the other half."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice, product

import numpy as np

from roshi_core.analysis.evaluation.cross_entropy import Agreement, agreement, is_safe, step_losses
from roshi_core.analysis.evaluation.sweeps import some_rows
from roshi_core.methods.markers.decide import decide
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.model.annotation import GroupScores
from roshi_core.model.dataset import Dataset
from roshi_core.model.labelling import Labelling
from roshi_core.model.layers import counted_cells
from roshi_core.model.recipe import Recipe
from roshi_core.model.settings import Thresholds
from roshi_core.support.errors import InputError
from roshi_core.support.progress import Progress, silent

MIN_KNOWN_CELLS = 60
MIN_BRANCH_CELLS = 20
NEGLIGIBLE = 3.0
"""A gain in summed loss below this is about one cell's worth, and no reason to move a threshold."""
TRIES = 3
_NO_SAY, _NONE_OF_THESE = -2, -1
Branch = tuple[GroupScores, np.ndarray]


@dataclass(frozen=True, eq=False)
class Tuned:
    recipe: Recipe
    held_out: Agreement


@dataclass(frozen=True, eq=False)
class Tuning:
    before: Tuned
    overall: Tuned
    """One pair of thresholds for the first level, and one for all subtypes."""
    per_branch: Tuned


def tune_thresholds(dataset: Dataset, recipe: Recipe, known: Labelling, progress: Progress = silent) -> Tuning:
    """Works from the top of the tree down. Filtered cells and manual labels take no part: no threshold moves them."""
    usable = np.array([bool(path) for path in known.paths])[known.codes] & counted_cells(dataset, recipe)
    usable &= ~annotate_dataset(dataset, recipe).is_given
    if usable.sum() < MIN_KNOWN_CELLS:
        raise InputError(
            f"Finding thresholds needs at least {MIN_KNOWN_CELLS} cells with a known type, and there are "
            f"{usable.sum()}. Match more of the names to types, or use other labels."
        )
    training, held_out = split_cells(known, usable)

    def judged(tried: Recipe, cells: np.ndarray = training) -> Agreement:
        given = Labelling.of_annotation(annotate_dataset(dataset, tried))
        return agreement(known.only(cells), given.only(cells), tried.panel)

    def improve(start: Recipe, parents: list, apply: Callable[[Thresholds], Recipe]) -> Recipe:
        """A branch's own decisions miss what happens further down, and the paper's vote, so the whole must confirm."""
        groups = annotate_dataset(dataset, start).groups
        branches = [_judged_cells(start, groups[parent], known, training) for parent in parents if parent in groups]
        for pair in islice(_better_thresholds(start, parents, branches), TRIES):
            after = judged(apply(pair))
            if after.cross_entropy < judged(start).cross_entropy and after.improves_on(at_first):
                return apply(pair)
        return start

    def first_level(start: Recipe) -> Recipe:
        return improve(start, [None], partial(start.with_thresholds, None))

    progress(0, "Trying thresholds for the first level")
    at_first = judged(recipe)
    per_branch = overall = first_level(recipe)
    progress(0.1, "Trying thresholds for all subtypes")
    parents = [parent for parent in annotate_dataset(dataset, overall).groups if parent is not None]
    # More careful subtypes may make it safe to let more cells through the first level, so it is tried again.
    overall = first_level(improve(overall, parents, partial(_for_all_subtypes, overall)))
    for done, parent in enumerate(parents):
        progress(0.3 + 0.6 * done / len(parents), f"Trying thresholds for the subtypes of {parent}")
        per_branch = improve(per_branch, [parent], partial(per_branch.with_thresholds, parent))
    per_branch = first_level(per_branch)
    return Tuning(*(Tuned(tried, judged(tried, held_out)) for tried in (recipe, overall, per_branch)))


def split_cells(known: Labelling, usable: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Two random halves, with each known label shared evenly between them."""
    cells = np.random.default_rng(0).permutation(np.flatnonzero(usable))
    training = np.zeros(len(usable), bool)
    training[cells[np.argsort(known.codes[cells], kind="stable")][::2]] = True
    return training, usable & ~training


def with_thresholds_of(recipe: Recipe, source: Recipe) -> Recipe:
    return recipe.with_method_thresholds(**dict(source.method_thresholds))


def _for_all_subtypes(recipe: Recipe, thresholds: Thresholds) -> Recipe:
    return recipe.with_method_thresholds(subtypes=thresholds, branches=())


def _better_thresholds(recipe: Recipe, parents: list, branches: list[Branch]) -> Iterator[Thresholds]:
    """Pairs that lower the loss of these branches' own decisions: ever smaller gains, each nearest to the present."""
    if sum(len(answers) for _, answers in branches) < MIN_BRANCH_CELLS:
        return
    current = recipe.thresholds(parents[0])
    now = sum(_tally(scores, answers, recipe.thresholds(scores.parent)) for scores, answers in branches)
    losses, steps = {}, [scale.steps_with(getattr(current, field)) for field, scale in recipe.rules.scales.items()]
    for p_value, ratio in product(*steps):
        pair = Thresholds(p_value=p_value, ratio=ratio)
        loss, right, wrong = np.sum([_tally(*branch, pair) for branch in branches], axis=0) - now
        if loss < -NEGLIGIBLE and is_safe(right, wrong):
            losses[pair] = loss
    while losses:
        limit = min(losses.values()) + NEGLIGIBLE
        yield min((pair for pair in losses if losses[pair] <= limit), key=partial(_distance, current))
        losses = {pair: loss for pair, loss in losses.items() if loss > limit / 2}


def _judged_cells(recipe: Recipe, scores: GroupScores, known: Labelling, training: np.ndarray) -> Branch:
    """The training cells whose known label speaks to this choice, and the column that is right for each."""
    above = () if scores.parent is None else recipe.panel.path(scores.parent)
    column_of = {name: column for column, name in enumerate(scores.types)}
    answers = np.full(len(known.paths), _NO_SAY)
    for code, path in enumerate(known.paths):
        if len(path) > len(above) and path[: len(above)] == above:
            answers[code] = column_of.get(path[len(above)], _NONE_OF_THESE)
    scores = some_rows(scores, np.flatnonzero((training & (answers[known.codes] != _NO_SAY))[scores.cells]))
    return scores, answers[known.codes[scores.cells]]


def _tally(scores: GroupScores, answers: np.ndarray, thresholds: Thresholds) -> np.ndarray:
    """The summed loss of one branch's decisions, and how many are right and wrong."""
    outcome = decide(scores, thresholds)
    decided = outcome >= 0
    right = np.count_nonzero(decided & (outcome == answers))
    wrong = np.count_nonzero(decided) - right
    return np.array(
        [np.dot((right, wrong, len(answers) - right - wrong), step_losses(len(scores.types))), right, wrong]
    )


def _distance(one: Thresholds, other: Thresholds) -> float:
    return float(np.abs(np.log([one.p_value / other.p_value, one.ratio / other.ratio])).sum())
