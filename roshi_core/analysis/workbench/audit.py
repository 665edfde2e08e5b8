"""What each marker changes in the default method, found by judging the populations again without it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import scipy.sparse as sp

from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.methods.markers.pooled import numbers, refusal
from roshi_core.methods.markers.pooled.levels import survey_of
from roshi_core.methods.markers.pooled.posterior import judge
from roshi_core.methods.markers.pooled.tree import Tree, rows_of, tree_of
from roshi_core.model.annotation import Annotation
from roshi_core.model.dataset import Dataset
from roshi_core.model.recipe import Recipe
from roshi_core.read.markers.builtin import whole_atlas
from roshi_core.statistics.moments import moments

ON = 0.15
"""The specific level from which a population counts as showing a gene."""
FEW = 0.15
"""A population that shows no more than this share of a type's markers is unlike the type."""
LEAST_CELLS = 10


@dataclass(frozen=True)
class Finding:
    cell_type: str
    marker: str
    which: str
    """The list that it is on."""
    cells: int
    message: str


class Trials:
    """The dataset's finest populations, judged with all markers and without one."""

    def __init__(self, dataset: Dataset, recipe: Recipe) -> None:
        self.dataset, self.recipe, self.tree = dataset, recipe, tree_of(dataset, recipe.panel)
        self.counts = annotate_dataset(dataset, recipe).subtree_counts
        self.survey = survey_of(dataset, recipe.neighbours, recipe.filters)
        self.sizes = self.survey.sizes
        self.chances = self._chances(self.tree)

    def markers(self, place: int, which: str) -> dict[str, int]:
        """One list of the type at this place of the tree, with each marker's row of levels."""
        genes = getattr(self.tree.types[place], which)
        return {gene: row for gene, row in zip(genes, rows_of(self.dataset, genes), strict=True) if row is not None}

    def shows(self, rows: list[int]) -> np.ndarray:
        """These genes by the populations."""
        return self.survey.levels.specific[rows] >= ON

    def chances_without(self, place: int, row: int) -> np.ndarray:
        def without(table: sp.csr_matrix) -> sp.csr_matrix:
            table, entries = table.copy(), slice(*table.indptr[place : place + 2])
            table.data[entries] *= table.indices[entries] != row
            table.eliminate_zeros()
            return table

        tables = {name: without(table) for name, table in vars(self.tree).items() if sp.issparse(table)}
        is_defined = self.tree.is_defined & (tables["defining"].getnnz(axis=1) > 0)
        return self._chances(replace(self.tree, is_defined=is_defined, **tables))

    def _chances(self, tree: Tree) -> np.ndarray:
        """Populations by types: the probability of the type, with its subtypes."""
        return judge(tree, self.survey, numbers.FITTED).probabilities[:-1].T @ tree.paths


def can_audit(dataset: Dataset, recipe: Recipe) -> bool:
    return any(cell_type.enabled for cell_type in recipe.panel.children(None)) and not refusal(dataset, recipe)


def harmful_markers(dataset: Dataset, recipe: Recipe) -> list[Finding]:
    """Negative markers that empty their type, and then markers that alone bring it cells. Most cells come first."""
    trials = Trials(dataset, recipe)
    places = range(len(trials.tree.types))
    findings = (found for find in (_emptying, _stray) for place in places for found in find(trials, place))
    return sorted(findings, key=lambda found: (found.which == "markers", -found.cells))


def _emptying(trials: Trials, place: int) -> Iterator[Finding]:
    """Negative markers without which the type would more than double. All cells are labelled again to tell."""
    dataset, recipe, cell_type = trials.dataset, trials.recipe, trials.tree.types[place]
    name, shown = cell_type.name, trials.shows(list(trials.markers(place, "markers").values()))
    alike, now = trials.sizes * (shown.sum(axis=0) > FEW * len(shown)), trials.counts[name]
    # The atlas's negative markers are there to keep look-alikes from a type that is absent.
    atlas = whole_atlas(dataset.genes.species)
    intended = atlas[name].negative_markers if name in atlas else ()
    for marker, row in trials.markers(place, "negative_markers").items():
        if marker not in intended and alike @ trials.shows([row])[0] > now:
            panel = recipe.panel.update(name, negative_markers=[g for g in cell_type.negative_markers if g != marker])
            cells = annotate_dataset(dataset, recipe.with_panel(panel)).subtree_counts[name] - now
            if cells > max(now, LEAST_CELLS):
                message = f"As a negative marker, it keeps about {cells:,} cells with the markers of “{name}” from it."
                yield Finding(name, marker, "negative_markers", cells, message)


def _stray(trials: Trials, place: int) -> Iterator[Finding]:
    """Markers that most of the type's clear populations lack, and without which others would leave it."""
    name, markers = trials.tree.names[place], trials.markers(place, "markers")
    shown, inside = trials.shows(list(markers.values())), trials.sizes * (trials.chances[:, place] > 0.5)
    is_clear = shown.sum(axis=0) > max(FEW * len(shown), 1)
    for (marker, row), shows_it in zip(markers.items(), shown, strict=True):
        suspects = inside * shows_it * ~is_clear
        if suspects.any() and 2 * inside @ (is_clear & shows_it) < inside @ is_clear:
            cells = int(suspects @ (trials.chances_without(place, row)[:, place] < 0.5))
            if cells > LEAST_CELLS:
                message = f"It alone makes about {cells:,} cells “{name}”, and most of its other cells lack it."
                yield Finding(name, marker, "markers", cells, message)


def marker_effects(dataset: Dataset, annotation: Annotation, name: str) -> pd.DataFrame:
    """For each marker of a type: the cells expected to leave and join it without the marker, and who has the gene."""
    trials, rows = Trials(dataset, annotation.recipe), []
    place, inside = trials.tree.names.index(name), moments(dataset, annotation.cells_of(name))
    rest = moments(dataset, annotation.cells_under(annotation.recipe.panel[name].parent)) - inside
    for which in ("markers", "negative_markers"):
        for marker, row in trials.markers(place, which).items():
            change = (trials.chances_without(place, row) - trials.chances)[:, place]
            moves = (round(trials.sizes @ np.maximum(sign * change, 0)) for sign in (-1, 1))
            is_gene = row < dataset.matrix.shape[1]
            shares = (cells.of_gene(row).share if is_gene and cells.n_cells else np.nan for cells in (inside, rest))
            rows.append((marker, which != "markers", *moves, *shares))
    table = pd.DataFrame(rows, columns=["marker", "negative", "lost", "gained", "share", "share_elsewhere"])
    return table.iloc[np.argsort(-(table["lost"] + table["gained"]), kind="stable")]
