"""A seeded walk through edits, undos, deletions, filters, restarts and new data.

After each step every screen opens, and the counts on screen agree with the export.
"""

import random
import shutil
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.model.dataset import Source
from roshi_core.model.decisions import GivenLabel, KnownLabels, Match
from roshi_core.model.figure import Figure
from roshi_core.model.settings import Comparison, Filters
from roshi_core.read.recipes.recipe_file import read_recipe_file, recipe_to_yaml
from roshi_core.rerun import rerun
from roshi_core.support.errors import InputError
from roshi_core.work.choose_recipe import choose_recipe
from roshi_core.work.open_datasets import shared_dataset
from roshi_core.work.saved.store import WorkStore
from roshi_core.work.start import start_on
from roshi_ui.shell.steps import SCREENS
from roshi_ui.state.autosave import Autosave
from roshi_ui.state.resuming import _restored
from roshi_ui.state.session import _new_workspace
from roshi_ui.state.workspace import Workspace
from roshi_ui.widgets.focus import focus_on

RELEASED = Path(__file__).parents[2] / "released"
SAMPLES = (RELEASED / "v1" / "first.h5ad", RELEASED / "v1" / "second.h5ad")


class Walk:
    def __init__(self, seed, folder):
        self.rng, self.folder, self.store = random.Random(seed), folder, WorkStore(f"walker{seed}")
        self.table = Path(shutil.copy(RELEASED / "v2" / "donors.csv", folder))
        self.workspace = _new_workspace(start_on(Source(SAMPLES, metadata=(self.table,))))

    @property
    def recipe(self):
        return self.workspace.recipe

    def edit(self, recipe):
        self.workspace.edit(recipe, "Edited")

    def some_cells(self):
        start = self.rng.randrange(self.workspace.dataset.n_cells - 50)
        return self.workspace.dataset.keys_of(slice(start, start + self.rng.randint(1, 50)))

    def some_type(self):
        """Those that figures and comparisons use come first, so that their deletion is likely."""
        return self.rng.choice(
            [*(name for figure in self.recipe.figures for name in figure.types), *self.recipe.tree.names[:3]] or ["New"]
        )

    def some_column(self):
        return self.rng.choice(
            [name for name in ("condition", "donor", "source_label") if name in self.workspace.dataset.obs][:2]
        )

    def label(self):
        self.edit(self.recipe.with_manual_label(self.some_cells(), self.rng.choice(["Mine", self.some_type()])))
        self.edit(
            self.recipe.with_given_label(GivenLabel(label="Tumour", cells=self.some_cells(), given_by="copy_number"))
        )

    def set_aside(self):
        self.edit(self.recipe.with_set_aside(self.some_cells(), "doublet").with_groups(self.some_cells()))

    def focus(self):
        self.workspace.go_to(None)
        focus_on(self.workspace, np.arange(self.workspace.dataset.n_cells) >= self.rng.choice([100, 150]))
        self.edit(self.recipe.with_focus(self.workspace.open_focus.replace(batch_column=self.some_column())))

    def refer_to_things(self):
        name, column = self.some_type(), self.some_column()
        figure = Figure(name="Map", kind="map", types=(name,), split_by=column, focus=self.workspace.focus_key)
        known = KnownLabels(column=column, matches=[Match(column=column, name="control", cell_type=name)])
        comparison = Comparison(sample="donor", condition="condition", within=name)
        self.edit(self.recipe.with_figure(figure).replace(known_labels=known, comparison=comparison))

    def delete(self):
        self.edit(self.recipe.without_type(self.some_type()))
        if self.recipe.foci and self.rng.random() < 0.5:
            self.edit(self.recipe.without_focus(self.recipe.foci[0]))

    def rename(self):
        self.edit(self.recipe.rename_type(self.some_type(), f"Type {self.rng.randrange(100)}"))

    def filter(self):
        self.edit(self.recipe.replace(filters=Filters(min_genes=self.rng.choice([None, 700, 900]))))

    def undo(self):
        for action in self.rng.choices([self.workspace.undo, self.workspace.redo], [3, 1], k=3):
            action()

    def restart(self):
        before = self.workspace
        (autosave := Autosave(self.store, before)).save(before)
        self.workspace = after = _restored(self.store.find(autosave.work_id), lambda *_: None)
        assert (after.done, after.undone, after.open_focus, after.dropped) == (
            before.done,
            before.undone,
            before.open_focus,
            (),
        )

    def other_data(self):
        before, source = self.workspace, self.workspace.dataset.source
        if self.rng.random() < 0.5:
            source = Source(SAMPLES, metadata=() if source.metadata else (self.table,))
        else:
            source = Source(self.rng.choice([SAMPLES[:1], SAMPLES[::-1]]))
        self.workspace = Workspace(shared_dataset(source), before.done, before.undone, focus_key=before.focus_key)
        self.workspace.fit_history()

    def steps(self, rounds):
        """Each round takes every kind of step once."""
        kinds = [
            self.label,
            self.set_aside,
            self.focus,
            self.refer_to_things,
            self.delete,
            self.rename,
            self.filter,
            self.undo,
            self.restart,
            self.other_data,
        ]
        return kinds + [step for _ in range(rounds - 1) for step in self.rng.sample(kinds, len(kinds))]


@pytest.mark.filterwarnings("ignore::UserWarning:roshi_core.rerun")
@pytest.mark.parametrize(("seed", "rounds", "with_screens"), [(0, 2, True), (1, 3, False)])
def test_random_walk(open_screen, tmp_path, monkeypatch, seed, rounds, with_screens):
    walk = Walk(seed, tmp_path)
    app = open_screen("data", walk.workspace.dataset, walk.recipe)
    for number, step in enumerate(walk.steps(rounds)):
        with suppress(InputError):  # A refusal changes nothing.
            step()
        workspace, place = walk.workspace, (number, step.__name__)
        assert workspace.fit(workspace.recipe) == (workspace.recipe, ()), place

        source = workspace.dataset.source
        (tmp_path / "recipe.yaml").write_text(recipe_to_yaml(workspace.recipe, source), "utf-8")
        if step == walk.restart:
            exported = rerun(tmp_path / "recipe.yaml", *source.paths, metadata=source.metadata)["label"].value_counts()
        else:  # The same without reading the files again. A copy of the dataset has empty caches.
            copy = replace(workspace.dataset)
            recipe = choose_recipe(copy, recipe=read_recipe_file(tmp_path / "recipe.yaml"))
            exported = annotate_dataset(copy, recipe).table()["label"].value_counts()
        counts = pd.Series(workspace.annotation.counts)
        assert exported[exported > 0].to_dict() == counts[counts > 0].to_dict(), place

        app.session_state["workspace"] = workspace
        for screen in SCREENS if with_screens else ():
            app.switch_page(f"pages/{screen.name}.py").run()
            assert not app.exception, (*place, screen.name, app.exception[0].stack_trace)
            assert not app.error, (*place, screen.name, app.error[0].value)
            for job in list(workspace.jobs.values()):
                job.wait()
