"""Fit a recipe to a dataset: take out whatever refers to a cell, a column, a type or a focus that is not there.

Every way in, and every edit, passes through `fit_recipe`. So whatever a recipe in use refers to exists.
"""

from collections.abc import Collection, Iterable
from typing import NamedTuple

import numpy as np

from roshi_core.model.annotation import STATUS_LABELS
from roshi_core.model.antibodies import file_columns
from roshi_core.model.dataset import Dataset
from roshi_core.model.decisions import MIN_FOCUS_CELLS, Named
from roshi_core.model.figure import Figure, figures_by_name
from roshi_core.model.recipe import Recipe
from roshi_core.model.settings import Comparison
from roshi_core.model.states import offered_states


class Fitted(NamedTuple):
    recipe: Recipe
    dropped: tuple[str, ...]
    """A sentence for each thing that was taken out."""


def fit_recipe(
    recipe: Recipe, dataset: Dataset, result_columns: Collection[str] = (), *, counts_changed: bool = False
) -> Fitted:
    """`result_columns` are those of other methods' results. `counts_changed` says that cells have other totals now."""
    fit = _Fit(recipe, dataset, result_columns)
    if counts_changed:
        fit.limits_on_counts()
    for step in (fit.cells, fit.foci, fit.alignment, fit.comparison, fit.figures, fit.known_labels):
        step()
    return Fitted(recipe if fit.recipe == recipe else fit.recipe, tuple(fit.dropped))


class _Fit:
    """Each method takes one kind of thing out of `recipe`, and says so in `dropped`."""

    def __init__(self, recipe: Recipe, dataset: Dataset, result_columns: Collection[str]) -> None:
        self.recipe, self.dataset, self.result_columns = recipe, dataset, result_columns
        self.dropped: list[str] = []

    def limits_on_counts(self) -> None:
        filters = self.recipe.filters.replace(min_counts=None, max_counts=None)
        if filters != self.recipe.filters:
            self.dropped.append(
                "The limits on counts were set on other values than the data now gives, so they were removed. "
                "Set them again under Open data."
            )
            self.recipe = self.recipe.replace(filters=filters)

    def cells(self) -> None:
        labels, aside = self.recipe.given_labels, self.recipe.set_aside
        by_user = [given for given in labels if given.given_by == "user"]
        self._say_absent(by_user, "manually labelled cells")
        self._say_absent((given for given in labels if given.given_by != "user"), "cells with another method's label")
        self._say_absent(aside, "cells that were set aside")
        self._say_absent(self.recipe.groups, "cells of merged or split populations")
        self.recipe = self.recipe.replace(
            given_labels=self._present(labels), set_aside=self._present(aside), groups=self._present(self.recipe.groups)
        )

    def foci(self) -> None:
        for key in [focus.key for focus in self.recipe.foci]:
            [focus] = [focus for focus in self.recipe.foci if focus.key == key]
            found = int(np.count_nonzero(self.dataset.find_cells(focus.cells) >= 0))
            if found < min(MIN_FOCUS_CELLS, len(focus.cells)):
                self.dropped.append(
                    f"The focus “{focus.name}” was removed: this data has {found:,} of its {len(focus.cells):,} cells."
                )
                self.recipe = self.recipe.without_focus(focus)
                continue
            self._say_absent([focus], f"cells of the focus “{focus.name}”")
            [focus] = self._present([focus]) or [focus]
            if focus.batch_column not in (None, *self.dataset.obs):
                self.dropped.append(f"The focus “{focus.name}” is no longer aligned: {_lacks(focus.batch_column)}")
                focus = focus.replace(batch_column=None)
            if focus.cell_type not in (None, *self.recipe.panel.names):  # It only proposes a parent for new types.
                focus = focus.replace(cell_type=None)
            self.recipe = self.recipe.with_focus(focus)

    def alignment(self) -> None:
        settings = self.recipe.neighbours
        if (column := settings.batch_column) not in (None, *self.dataset.obs):
            self.dropped.append(f"The labels are computed without the alignment of samples: {_lacks(column)}")
            self.recipe = self.recipe.replace(neighbours=settings.replace(batch_column=None))

    def comparison(self) -> None:
        orders = [order for order in self.recipe.condition_orders if self._has_column(order.column)]
        comparison = self.recipe.comparison and self._comparison(self.recipe.comparison, "The comparison")
        self.recipe = self.recipe.replace(comparison=comparison, condition_orders=orders)

    def _comparison(self, comparison: Comparison, subject: str) -> Comparison | None:
        for column in (comparison.sample, comparison.condition):
            if column not in self.dataset.obs:
                self.dropped.append(f"{subject} of conditions was removed: {_lacks(column)}")
                return None
        for field in ("pairing", "covariate", "labels"):
            if (chosen := getattr(comparison, field)) not in (None, *self.dataset.obs):
                comparison = comparison.replace(**{field: None})
                self.dropped.append(f"{subject} goes without its {field}: {_lacks(chosen)}")
        if comparison.within not in (None, *self.recipe.tree.names):
            self.dropped.append(f"{subject} is now of all types, since “{comparison.within}” is gone.")
            return comparison.replace(within=None)
        return comparison

    def figures(self) -> None:
        self.recipe = self.recipe.replace(figures=[self._figure(figure) for figure in self.recipe.figures])

    def _figure(self, figure: Figure) -> Figure:
        def say(change: str) -> None:
            self.dropped.append(f"The figure “{figure.name}” {change}.")

        if gone := [name for name in figure.types if name not in self.recipe.tree and name not in STATUS_LABELS]:
            figure = figure.replace(types=[name for name in figure.types if name not in gone])
            say(f"no longer has {_quoted(gone)}" + ", and now shows all types" * (not figure.types))
        if figure.focus is not None and self.recipe.find_focus(figure.focus) is None:
            figure = figure.replace(focus=None)
            say("now shows all cells, since its focus is gone")
        if figure.comparison:
            subject = f"In “{figure.name}”, the comparison"
            figure = figure.replace(comparison=self._comparison(figure.comparison, subject))
        for field, verb in (("split_by", "split"), ("group_by", "grouped")):
            if (column := getattr(figure, field)) is not None and not self._has_column(column):
                say(f"is no longer {verb} by “{column}”, which is gone")
                figure = figure.replace(**{field: None})
        figures = figures_by_name(self.recipe.figures)
        if gone := [name for row in figure.rows for name in row if name not in figures]:
            say(f"no longer has {_quoted(gone)}")
            figure = figure.replace(rows=[[name for name in row if name in figures] for row in figure.rows])
        for field, exists in (("column", self._has_column), ("state", offered_states(self.recipe.states).__contains__)):
            if (chosen := getattr(figure, field)) is not None and not exists(chosen):
                if figure.colour_by == field:
                    say(f"is now coloured by label, since “{chosen}” is gone")
                    figure = figure.replace(colour_by="label")
                figure = figure.replace(**{field: None})
        return figure

    def known_labels(self) -> None:
        known = self.recipe.known_labels
        if known.table:
            self._say_absent([known.table], f"cells of “{known.table.name}”")
            known = known.replace(table=next(iter(self._present([known.table])), None))
        headings = known.table.headings if known.table else []
        if known.column is not None and known.column not in headings and not self._has_column(known.column):
            self.dropped.append(f"The known labels must be chosen again: {_lacks(known.column)}")
            known = known.replace(column=None)
        if gone := [match for match in known.matches if match.cell_type not in (None, *self.recipe.panel.names)]:
            self.dropped.append(f"Your match of the known labels {_quoted(m.name for m in gone)} went with its type.")
            known = known.replace(matches=[match for match in known.matches if match not in gone])
        if known != self.recipe.known_labels:
            self.recipe = self.recipe.replace(known_labels=known)

    def _has_column(self, name: str) -> bool:
        """A result's or a state's column is offered with a prefix, such as the name of its focus."""
        endings = (*self.result_columns, *(f":{state.name}" for state in self.recipe.states))
        return name in self.dataset.obs or name.endswith(endings) or name in file_columns(self.dataset)

    def _present(self, parts: Iterable[Named]) -> list[Named]:
        """The parts with only the cells that the dataset has. One with none of them goes."""
        found = ((part, self.dataset.find_cells(part.cells) >= 0) for part in parts)
        return [part if kept.all() else part.keeping(kept.tolist()) for part, kept in found if kept.any()]

    def _say_absent(self, parts: Iterable[Named], what: str) -> None:
        parts = list(parts)
        absent = {part.cells[row] for part in parts for row in np.flatnonzero(self.dataset.find_cells(part.cells) < 0)}
        if absent:
            listed = len({cell for part in parts for cell in part.cells})
            self.dropped.append(f"{len(absent):,} of the {listed:,} {what} are not in this data, and were left out.")


def _lacks(column: str | None) -> str:
    return f"this data has no column “{column}”."


def _quoted(names: Iterable[str]) -> str:
    return ", ".join(f"“{name}”" for name in names)
