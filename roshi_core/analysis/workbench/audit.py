"""What each marker changes in the default method, found by judging the populations again without it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import scipy.sparse as sp

from roshi_core.methods.markers.pooled import numbers, refusal
from roshi_core.methods.markers.pooled.levels import survey_of
from roshi_core.methods.markers.pooled.posterior import judge, of_parts
from roshi_core.methods.markers.pooled.tree import Tree, rows_of, tree_of
from roshi_core.model.annotation import Annotation
from roshi_core.model.dataset import Dataset
from roshi_core.model.recipe import Recipe
from roshi_core.statistics.moments import moments

ON = 0.15
"""The specific level from which a population counts as showing a gene."""
FEW, MANY = 0.15, 0.5
"""Shares of a type's markers. A population that shows fewer than the first is unlike the type, and from the second on
it is like it."""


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
        self.dataset, self.tree = dataset, tree_of(dataset, recipe.panel)
        self.survey = survey_of(dataset, recipe.neighbours, recipe.filters)
        self.sizes = self.survey.levels.samples[:, : self.survey.n_parts].sum(axis=0).astype(int)
        self.chances = self._chances(self.tree)

    def markers(self, place: int, which: str) -> dict[str, int]:
        """One list of the type at this place of the tree, with each marker's row of levels."""
        genes = getattr(self.tree.types[place], which)
        return {gene: row for gene, row in zip(genes, rows_of(self.dataset, genes), strict=True) if row is not None}

    def shows(self, rows: list[int]) -> np.ndarray:
        """These genes by the populations."""
        return self.survey.levels.specific[rows, : self.survey.n_parts] >= ON

    def chances_without(self, place: int, row: int) -> np.ndarray:
        def without(table: sp.csr_matrix) -> sp.csr_matrix:
            table, entries = table.copy(), slice(*table.indptr[place : place + 2])
            table.data[entries] *= table.indices[entries] != row
            table.eliminate_zeros()
            return table

        tables = {name: without(table) for name, table in vars(self.tree).items() if sp.issparse(table)}
        return self._chances(replace(self.tree, **tables))

    def _chances(self, tree: Tree) -> np.ndarray:
        """Populations by types: the probability of the type, with its subtypes."""
        return of_parts(self.survey, judge(tree, self.survey, numbers.FITTED).probabilities)[:, :-1] @ tree.paths


def can_audit(dataset: Dataset, recipe: Recipe) -> bool:
    return any(cell_type.enabled for cell_type in recipe.panel.children(None)) and not refusal(dataset, recipe)


def harmful_markers(dataset: Dataset, recipe: Recipe) -> list[Finding]:
    """Negative markers that empty their type, and then markers that alone bring it cells. Most cells come first."""
    trials = Trials(dataset, recipe)
    found = [finding for place in range(len(trials.tree.types)) for finding in _findings(trials, place)]
    return sorted(found, key=lambda finding: (finding.which == "markers", -finding.cells))


def _findings(trials: Trials, place: int) -> Iterator[Finding]:
    tree, sizes, markers = trials.tree, trials.sizes, trials.markers(place, "markers")
    name, inside, shown = tree.names[place], trials.chances[:, place] > 0.5, trials.shows(list(markers.values()))
    for marker, row in trials.markers(place, "negative_markers").items():
        suspects = ~inside & trials.shows([row])[0] & (shown.sum(axis=0) >= MANY * len(markers))
        if sizes @ suspects > sizes @ inside:
            cells = int(sizes @ (suspects & (trials.chances_without(place, row)[:, place] > 0.5)))
            if cells > sizes @ inside:
                message = f"As a negative marker, it keeps about {cells:,} cells with the markers of “{name}” from it."
                yield Finding(name, marker, "negative_markers", cells, message)
    # The cells of a subtype that stands alone need none of this type's markers.
    alone = [below for below in np.flatnonzero(tree.paths[:, place] * ~tree.is_step) if below != place]
    inside &= (trials.chances[:, alone] < 0.5).all(axis=1)
    lacks_others = shown.sum(axis=0) - 1 < FEW * (len(markers) - 1)
    for (marker, row), shows_it in zip(markers.items(), shown, strict=True):
        # A marker that is mostly found together with the type's others is a true one, whatever else it does.
        is_stray = sizes @ (shows_it & lacks_others) > sizes @ shows_it / 2
        suspects = inside & shows_it & lacks_others
        if is_stray and suspects.any() and marker not in tree.types[place].defining_markers:
            cells = int(sizes @ (suspects & (trials.chances_without(place, row)[:, place] < 0.5)))
            message = f"It alone makes about {cells:,} cells “{name}”, though they lack that type's other markers."
            yield from [Finding(name, marker, "markers", cells, message)] * bool(cells)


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
