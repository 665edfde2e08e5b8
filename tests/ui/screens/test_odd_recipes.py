"""The tabbed screens keep working when the recipe changes under what they remember."""

import pytest

from roshi_core.model.dataset import Source
from roshi_core.model.panel import Panel
from roshi_core.model.settings import Filters
from roshi_core.read.load import load_dataset
from roshi_core.support.folders import demo_path
from roshi_core.work.choose_recipe import choose_recipe

SCREENS = {
    "markers": ("markers-tab", None),
    "tune": ("tune-tab", None),
    "annotate": ("side", None),
    "copy_number": ("copy-number-tab", "run-copy_number"),
    "immune_classifier": ("classifier-tab", "run-classifier"),
}


def odd_recipes(dataset, recipe):
    empty = recipe.with_panel(Panel())
    for number, name in enumerate(recipe.panel.names):
        recipe = recipe.rename_type(name, f"<b>**{number}**</b>")
    return {
        "renamed": recipe,
        "manual only": empty.with_manual_label(dataset.unique_names, "=1+1"),
        "empty": empty,
        "all filtered": recipe.replace(filters=Filters(min_genes=10**6)),
    }


@pytest.fixture(scope="module")
def tumour():
    return load_dataset(Source((demo_path("oligodendroglioma"),)))


@pytest.mark.parametrize("screen", SCREENS)
def test_every_tab_outlives_odd_recipes(open_screen, demo, tumour, monkeypatch, screen):
    monkeypatch.setattr("roshi_core.methods.copy_number.review.map_of_points", lambda points, progress: points[:, :2])
    tabs, button = SCREENS[screen]
    dataset = demo if screen == "immune_classifier" else tumour  # Its model for the demo is trained only once.
    recipe = choose_recipe(dataset)
    app = open_screen(screen, dataset, recipe)
    workspace = app.session_state["workspace"]
    if button:
        app.button(button).click().run()
        workspace.jobs[button.removeprefix("run-")].wait()
    titles = [tab.label for tab in app.run().tabs]
    assert bool(titles) == bool(tabs)
    for title in titles or [None]:
        for name, odd in {"usual": recipe, **odd_recipes(dataset, recipe)}.items():
            workspace.edit(odd, name)
            if tabs:
                app.session_state[tabs] = title
            assert not app.run().exception, (title, name)
            assert not app.error, (title, name, app.error[0].value)
            assert not [text.value for text in (*app.markdown, *app.caption, *app.info) if "<b>" in text.value]
