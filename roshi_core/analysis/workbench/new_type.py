"""Propose a new type for a selection of cells."""

from collections.abc import Iterator

import numpy as np

from roshi_core.analysis.atlas_matches import fitting_types
from roshi_core.analysis.workbench.selections import mean_scores
from roshi_core.knowledge.states import STATE_GENES
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.model.annotation import STATUS_LABELS, Annotation
from roshi_core.model.dataset import Dataset
from roshi_core.model.panel import CellType, Panel
from roshi_core.model.recipe import Recipe
from roshi_core.statistics.suggest import SUGGESTED_MARKERS, suggest_markers

MOSTLY = 0.8
MIN_RIVAL_CELLS = 5
GENES_TO_ADD = 5
LENGTHS = (SUGGESTED_MARKERS, 12, 8, 5)
GOOD_FIT, WORTHWHILE_GAIN = 0.9, 0.03
"""In F1 between the selection and the cells that get the new type."""
MAX_CELLS_FOR_TRIALS = 200_000


def likely_parent(annotation: Annotation, cells: np.ndarray) -> str | None:
    """The deepest type that holds most of these cells and others too. None, the first level, if there is none."""
    return next((name for name, part in _holders(annotation, cells) if part < MOSTLY), None)


def same_type(annotation: Annotation, cells: np.ndarray) -> str | None:
    """The type whose cells these mostly are, and that has few others."""
    return next((name for name, part in _holders(annotation, cells) if part >= MOSTLY), None)


def holding_type(annotation: Annotation, cells: np.ndarray) -> str | None:
    """The deepest type that holds most of these cells."""
    return next((name for name, _ in _holders(annotation, cells)), None)


def _holders(annotation: Annotation, cells: np.ndarray) -> Iterator[tuple[str, float]]:
    """Each type that holds most of these cells, from the deepest up, and the part of it that they are."""
    counts = np.bincount(annotation.codes[cells], minlength=len(annotation.labels))
    panel = annotation.recipe.panel
    for name in filter(panel.is_on, reversed(panel.names)):
        held = sum(counts[annotation.labels.index(below)] for below in annotation.recipe.tree.subtree(name))
        if held and held >= MOSTLY * counts.sum():
            yield name, held / annotation.subtree_counts[name]


def likely_type(annotation: Annotation, cells: np.ndarray) -> str | None:
    """The first-level type with the best mean score in these cells, or None if they were not scored."""
    scores = mean_scores(annotation, cells).index
    return next((name for name in scores if annotation.recipe.panel[name].parent is None), None)


def genes_to_add(dataset: Dataset, annotation: Annotation, cells: np.ndarray, name: str) -> tuple[str, ...]:
    """A few genes that would draw these cells to a type, and that it does not list yet."""
    cell_type = annotation.recipe.panel[name]
    markers = markers_among_siblings(dataset, annotation, cells, cell_type.parent, annotation.cells_of(name))
    listed = {match.column for match in dataset.genes.match(cell_type.markers + cell_type.negative_markers)}
    return tuple(match.marker for match in dataset.genes.match(markers) if match.column not in listed)[:GENES_TO_ADD]


def markers_among_siblings(
    dataset: Dataset, annotation: Annotation, cells: np.ndarray, parent: str | None, allies: np.ndarray | None = None
) -> tuple[str, ...]:
    """Markers that tell these cells from each label that a subtype of `parent` would compete with, but `allies`."""
    others = annotation.cells_under(parent) & ~cells
    if allies is not None:
        others &= ~allies
    # A lasso misses some of a patch. Those cells must not count as a rival that has all of the patch's genes.
    selected = np.bincount(annotation.codes[cells], minlength=len(annotation.labels))
    remaining = np.bincount(annotation.codes[others], minlength=len(annotation.labels))
    apart = (remaining > selected) & (remaining >= MIN_RIVAL_CELLS) & ~np.isin(annotation.labels, STATUS_LABELS)
    apart &= np.array([label != parent for label in annotation.labels])
    rivals = others & apart[annotation.codes]
    if rivals.any():
        markers = suggest_markers(dataset, cells, rivals, groups=annotation.codes)
    else:
        markers = suggest_markers(dataset, cells, others)
    # Where little else sets the cells apart, they are a state; the panel's checks then say so.
    lasting = tuple(gene for gene in markers if gene.upper() not in STATE_GENES)
    return lasting if 2 * len(lasting) >= len(markers) else markers


def propose_type(dataset: Dataset, annotation: Annotation, cells: np.ndarray, parent: str | None = None) -> CellType:
    """A type for the cells of this mask, with suggested markers and a name that the panel does not have yet."""
    markers = markers_among_siblings(dataset, annotation, cells, parent)
    names = [match.name for match in fitting_types(dataset, cells)[:1] if match.is_clear and parent is None]
    names += [f"{gene}+ {parent or 'cell'}" for gene in markers]
    new = CellType(name=_free_name(annotation.recipe.panel, names), parent=parent, markers=markers)
    return _best_length(dataset, annotation.recipe, new, cells) if dataset.n_cells <= MAX_CELLS_FOR_TRIALS else new


def _best_length(dataset: Dataset, recipe: Recipe, new: CellType, cells: np.ndarray) -> CellType:
    """The last genes of a rare type's list can draw in a large relative, so shorter lists are tried where it does."""
    best, best_fit = new, 0.0
    recipe = recipe.replace(given_labels=())  # They would hide what the markers do.
    for length in LENGTHS:
        trial = new.replace(markers=new.markers[:length])
        got = annotate_dataset(dataset, recipe.with_panel(recipe.panel.add(trial))).cells_of(trial.name)
        fit = 2 * np.count_nonzero(got & cells) / (got.sum() + cells.sum())
        if fit > best_fit + WORTHWHILE_GAIN:
            best, best_fit = trial, fit
        if best_fit >= GOOD_FIT:
            break
    return best


def _free_name(panel: Panel, names: list[str]) -> str:
    taken = {name.casefold() for name in panel.names}
    numbered = (f"New type {number + 1}" for number in range(len(taken) + 1))
    return next(name for name in (*names, *numbered) if name.casefold() not in taken)
