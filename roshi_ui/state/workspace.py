"""One person's open work: a dataset, the recipe with its history, the selection and the results of other methods."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any

import numpy as np
import pandas as pd

from roshi_core.analysis.focus import Scope, cells_in, scope_of, seen_through
from roshi_core.analysis.workbench.clusters import with_majority
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.model.annotation import Annotation
from roshi_core.model.antibodies import file_columns
from roshi_core.model.dataset import Dataset
from roshi_core.model.decisions import Focus
from roshi_core.model.labelling import Changes, label_changes
from roshi_core.model.recipe import Recipe
from roshi_core.model.result import Result, beside_the_files
from roshi_core.read.recipes.fit_recipe import Fitted, fit_recipe
from roshi_core.work.saved.work import MAX_UNDO, Edit
from roshi_ui.state.jobs import Job


@dataclass(eq=False)
class Workspace:
    dataset: Dataset
    done: list[Edit]
    """The last one is the current recipe."""
    undone: list[Edit] = field(default_factory=list)
    before: Recipe | None = None
    """The recipe before the latest edit, undo or redo."""
    news: str | None = None
    """What the latest edit, undo or redo did, until the shell has said so."""
    dropped: tuple[str, ...] = ()
    """What had to go to make the recipe fit the data, until the user has been told."""
    selection: np.ndarray | None = None
    """True for each selected cell."""
    clicked_cell: int | None = None
    embedding: str | None = None
    """The name of the file's coordinates that the maps show. None leaves the choice to Roshi."""
    focus_key: str | None = None
    """The focus that is being looked at. Looking is no edit, so it is outside the recipe and its history."""
    follows_focus: bool = True
    """False while a screen is open that is about all cells."""
    results: dict[str, Result] = field(default_factory=dict)
    """Other methods' results by their maker, as they were computed and are saved. Show them through `result`."""
    jobs: dict[str, Job] = field(default_factory=dict)
    notes: dict[str, Any] = field(default_factory=dict)
    """What a screen wants to find again after a visit to another one. Not saved."""
    on_change: Callable[[Workspace], None] = lambda workspace: None
    """Called after each change of the recipe or the results, to save it."""
    _shown: dict[str, tuple[Result, Recipe, Result]] = field(default_factory=dict, init=False, repr=False)

    @property
    def recipe(self) -> Recipe:
        return self.done[-1].recipe

    @property
    def annotation(self) -> Annotation:
        return annotate_dataset(self.dataset, self.recipe)

    @property
    def open_focus(self) -> Focus | None:
        """None for the whole, and while the focus is undone."""
        return self.recipe.find_focus(self.focus_key)

    @property
    def focus(self) -> Focus | None:
        """The focus that this screen shows."""
        return self.open_focus if self.follows_focus else None

    @property
    def shown_cells(self) -> np.ndarray:
        """True for each cell of the focus, or for all without one."""
        return cells_in(self.dataset, self.focus) if self.focus else np.ones(self.dataset.n_cells, bool)

    @property
    def in_focus(self) -> Annotation:
        """The annotation to count, plot and take statistics from: cells outside the focus are `filtered` in it."""
        if (focus := self.focus) is None:
            return self.annotation
        key = ("in focus", self.recipe, focus.key)
        return self.dataset.recent.get(key, lambda: seen_through(self.dataset, self.annotation, focus))

    @property
    def scope(self) -> Scope:
        """What this screen's map and populations come from."""
        return scope_of(self.dataset, self.recipe, self.focus)

    @property
    def result_columns(self) -> list[str]:
        """The names of other methods' columns, and of those that `result` adds to clusters."""
        names = [str(name) for result in self.results.values() for name in result.table]
        return names + ["cluster_label", "cluster_purity"] * ("cluster" in names)

    def fit(self, recipe: Recipe, *, counts_changed: bool = False) -> Fitted:
        return fit_recipe(recipe, self.dataset, self.result_columns, counts_changed=counts_changed)

    def edit(self, recipe: Recipe, description: str) -> None:
        """The one way to change the recipe. What the edit leaves without its type, focus or column goes with it."""
        recipe, dropped = self.fit(recipe)
        if recipe != self.recipe:
            self.dropped = dropped
            self.before, self.news = self.recipe, description
            self.done = [*self.done[-MAX_UNDO:], Edit(recipe, description)]
            self.undone = []
            self.on_change(self)

    def latest_changes(self) -> Changes | None:
        """What the latest edit, undo or redo did to the labels of all cells. None if that would take long to tell."""
        before, now = self.before, self.recipe
        if before is None or (before.neighbours, before.filters) != (now.neighbours, now.filters):
            return None
        earlier = self.dataset.recent.peek(("annotation", before))
        return earlier and label_changes(earlier, self.annotation)

    def go_to(self, focus: Focus | None) -> None:
        """Look at a focus of the recipe, or at the whole for None."""
        self.focus_key, self.selection, self.clicked_cell = focus.key if focus else None, None, None
        self.on_change(self)

    def undo(self) -> None:
        self.news = f"Undone: {self.done[-1].description}" if len(self.done) > 1 else "Nothing to undo"
        if len(self.done) > 1:
            self.before = self.recipe
            self.undone.append(self.done.pop())
            self.on_change(self)

    def redo(self) -> None:
        self.news = f"Redone: {self.undone[-1].description}" if self.undone else "Nothing to redo"
        if self.undone:
            self.before = self.recipe
            self.done.append(self.undone.pop())
            self.on_change(self)

    def fit_history(self, convert: Callable[[Recipe], Recipe] = lambda r: r, *, counts_changed: bool = False) -> None:
        """Convert and fit every recipe that undo and redo reach. A step that no longer changes anything goes."""

        def fitted(recipe: Recipe) -> Fitted:
            return self.fit(convert(recipe), counts_changed=counts_changed)

        def steps(edits: list[Edit]) -> list[Edit]:
            changed = (Edit(fitted(edit.recipe).recipe, edit.description) for edit in edits)
            return [next(same) for _, same in groupby(changed, lambda edit: edit.recipe)]

        self.dropped = fitted(self.recipe).dropped
        self.done = steps(self.done)
        self.undone = steps([self.done[-1], *reversed(self.undone)])[:0:-1]
        self.on_change(self)

    def set_result(self, maker: str, result: Result | None) -> None:
        """The one way to change `results`. None removes the maker's."""
        self.results = {name: kept for name, kept in {**self.results, maker: result}.items() if kept is not None}
        self.on_change(self)

    def result(self, maker: str) -> Result | None:
        """As of the recipe. Each cluster gets its commonest label, which changes with edits and so is never stored."""
        if (stored := self.results.get(maker)) is None:
            return None
        if self._shown.get(maker, ())[:2] != (stored, self.recipe):
            now = stored.as_of(self.annotation)
            if maker.startswith("clusters"):
                now = replace(now, table=with_majority(now.table, self.annotation))
            self._shown[maker] = stored, self.recipe, now
        return self._shown[maker][2]

    def current_results(self) -> dict[str, Result]:
        """A focus's columns start with its name. They are left out while it is deleted or undone."""
        current = {}
        for maker in self.results:
            if (result := self.result(maker)) and result.origin.focus is None:
                current[maker] = result
            elif result and (focus := self.recipe.find_focus(result.origin.focus)):
                name = focus.slug + f"_{focus.key}" * (f"{focus.slug}_clusters" in current)
                if self._shown.get(f"{maker} by name", ())[:2] != (result, self.recipe):
                    named = replace(result, table=result.table.add_prefix(f"{name}_"))
                    self._shown[f"{maker} by name"] = result, self.recipe, named
                current[f"{name}_clusters"] = self._shown[f"{maker} by name"][2]
        return current

    def all_columns(self) -> dict[str, pd.Series]:
        """Everything known about cells but their labels: the file's columns and other methods' results."""
        dataset = self.dataset
        columns = file_columns(dataset)
        for result in self.current_results().values():
            columns |= {beside_the_files(dataset, name): column for name, column in result.table.items()}
        return columns
