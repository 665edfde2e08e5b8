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
from roshi_core.model.dataset import Dataset
from roshi_core.model.recipe import Recipe

ON = 0.15
"""The specific level from which a population counts as showing a gene."""
FEW = 0.15
"""A population that shows less than this share of a type's other markers is not borne out by them."""


@dataclass(frozen=True)
class Finding:
    cell_type: str
    marker: str
    which: str
    """The list that it is on."""
    cells: int
    message: str


class Trials:
    """The dataset's finest populations, labelled with all markers and without one. A marker must be in the data."""

    def __init__(self, dataset: Dataset, recipe: Recipe) -> None:
        self.dataset, self.tree = dataset, tree_of(dataset, recipe.panel)
        self.survey = survey_of(dataset, recipe.neighbours, recipe.filters)
        self.sizes = self.survey.levels.samples[:, : self.survey.n_parts].sum(axis=0).astype(int)
        self.members = self._members(self.tree)

    def markers(self, place: int, which: str) -> dict[str, int]:
        """One list of the type at this place of the tree, with each marker's row of levels."""
        genes = getattr(self.tree.types[place], which)
        return {gene: row for gene, row in zip(genes, rows_of(self.dataset, genes), strict=True) if row is not None}

    def shows(self, rows: list[int]) -> np.ndarray:
        """These genes by the populations."""
        return self.survey.levels.specific[rows, : self.survey.n_parts] >= ON

    def members_without(self, place: int, row: int) -> np.ndarray:
        def without(table: sp.csr_matrix) -> sp.csr_matrix:
            table, entries = table.copy(), slice(*table.indptr[place : place + 2])
            table.data[entries] *= table.indices[entries] != row
            table.eliminate_zeros()
            return table

        tables = {name: without(table) for name, table in vars(self.tree).items() if sp.issparse(table)}
        return self._members(replace(self.tree, **tables))

    def _members(self, tree: Tree) -> np.ndarray:
        """Populations by types: whether it is more likely than not of the type or a subtype."""
        return of_parts(self.survey, judge(tree, self.survey, numbers.FITTED).probabilities)[:, :-1] @ tree.paths > 0.5


def can_audit(dataset: Dataset, recipe: Recipe) -> bool:
    return any(cell_type.enabled for cell_type in recipe.panel.children(None)) and not refusal(dataset, recipe)


def harmful_markers(dataset: Dataset, recipe: Recipe) -> list[Finding]:
    """Negative markers that empty their type, and then markers that alone bring it cells. Most cells come first."""
    trials = Trials(dataset, recipe)
    found = [finding for place in range(len(trials.tree.types)) for finding in _findings(trials, place)]
    return sorted(found, key=lambda finding: (finding.which == "markers", -finding.cells))


def _findings(trials: Trials, place: int) -> Iterator[Finding]:
    name, inside, markers = trials.tree.names[place], trials.members[:, place], trials.markers(place, "markers")
    shown, cells = trials.shows(list(markers.values())), trials.sizes[inside].sum()
    shown_count = shown.sum(axis=0)
    has_markers = shown_count > FEW * len(markers)
    for marker, row in trials.markers(place, "negative_markers").items():
        if trials.sizes[has_markers & ~inside & trials.shows([row])[0]].sum() > cells:
            kept_out = int(trials.sizes[trials.members_without(place, row)[:, place] & ~inside].sum())
            if kept_out > cells:
                message = (
                    f"As a negative marker, it keeps about {kept_out:,} cells with the markers of “{name}” from it."
                )
                yield Finding(name, marker, "negative_markers", kept_out, message)
    # Where a type has subtypes that stand alone, their markers may be what bears a population out.
    alone = np.flatnonzero(trials.tree.paths[:, place] * ~trials.tree.is_step)
    is_direct = inside & ~trials.members[:, alone[alone != place]].any(axis=1)
    for (marker, row), shows_it in zip(markers.items(), shown, strict=True):
        unlike = is_direct & shows_it & (shown_count - 1 < FEW * (len(markers) - 1))
        # A marker that is mostly found with the type's others is a true one, whatever else it does.
        is_stray = trials.sizes[shows_it & (shown_count - 1 < FEW * len(markers))].sum() > trials.sizes @ shows_it / 2
        is_suspect = unlike.any() and is_stray and marker not in trials.tree.types[place].defining_markers
        if is_suspect and (drawn := int(trials.sizes[unlike & ~trials.members_without(place, row)[:, place]].sum())):
            message = f"It alone makes about {drawn:,} cells “{name}”, though they lack that type's other markers."
            yield Finding(name, marker, "markers", drawn, message)


def marker_effects(dataset: Dataset, recipe: Recipe, name: str) -> pd.DataFrame:
    """For each marker of a type that is switched on, the cells of populations that change label without it."""
    trials, rows = Trials(dataset, recipe), []
    place = trials.tree.names.index(name)
    for which in ("markers", "negative_markers"):
        for marker, row in trials.markers(place, which).items():
            after, before = trials.members_without(place, row), trials.members
            lost, gained = before[:, place] & ~after[:, place], after[:, place] & ~before[:, place]
            rows.append((marker, which, *(trials.sizes @ p for p in ((after != before).any(axis=1), lost, gained))))
    table = pd.DataFrame(rows, columns=["marker", "list", "changed", "lost", "gained"])
    return table.sort_values("changed", ascending=False, kind="stable", ignore_index=True)
