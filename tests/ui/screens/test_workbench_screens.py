import pytest

from roshi_core.model.panel import CellType, Panel
from roshi_core.model.recipe import Recipe
from roshi_core.support.folders import demo_path
from tests.ui.screens.driver import settled


class Screen:
    """An AppTest that stays on one lazy tab, and waits for background work."""

    def __init__(self, app, tabs, tab):
        self.app, self.tabs, self.tab = app, tabs, tab
        self.workspace = app.session_state["workspace"]
        self.run()

    def run(self, **state):
        for key, value in state.items():
            self.app.session_state[key] = value
        settled(self.app, {self.tabs: self.tab})
        return self

    def set(self, key, value):
        return self.run(**{key: value})

    def click(self, key):
        """`key` may lack the ending that names the button's target."""
        buttons = {button.key: button for button in self.app.button}
        buttons[
            key if key in buttons else next(name for name in buttons if name and name.startswith(f"{key}-"))
        ].click()
        return self.run()


@pytest.fixture
def open_tab(open_screen, demo, pbmc_recipe):
    def open_(tab, recipe=pbmc_recipe, dataset=demo):
        return Screen(open_screen("markers", dataset, recipe), "markers-tab", tab)

    return open_


def test_the_audit_removes_a_harmful_marker_and_mends_the_papers_lists(open_tab):
    lists = {"**B**": ["CD79B", "MS4A1", "BANK1"], "T/NK": ["CD3D", "CD3E", "IL7R", "CD2", "NKG7"]}
    lists["Platelet"] = ["PF4", "PPBP", "GP9", "TUBB1", "GNG11"]
    panel = Panel.of(CellType(name=name, markers=genes) for name, genes in lists.items())
    panel = panel.add(CellType(name="Naive", parent="**B**", markers=["FCER2"]))
    screen = open_tab("Harmful markers", Recipe(panel=panel.update("Naive", negative_markers=["CD79A"])))
    assert set(screen.app.dataframe[0].value["marker"]) == set(lists["**B**"])
    assert screen.click("audit-remove").workspace.recipe.panel == panel
    screen.workspace.edit(screen.workspace.recipe.replace(method="paper", min_genes=3), "Paper")
    assert len(screen.run().click("audit-fix").workspace.recipe.panel["**B**"].markers) == 12


def test_a_suggested_marker_is_added(open_tab):
    screen = open_tab("Suggestions").set("suggest-type", "B cell")
    best = screen.app.dataframe[0].value["gene"].iloc[0]
    assert best in screen.click("suggest-add").workspace.recipe.panel["B cell"].markers


def test_a_type_takes_an_ontology_id_or_its_parents(open_screen, demo, pbmc_recipe):
    screen = Screen(open_screen("annotate", demo, pbmc_recipe), "type-settings", True)
    screen.workspace.notes["annotate"].cell_type = "CD4 T cell"
    for word, term in (("Treg", "CL:0000815"), ("Its parent's: T cell", "CL:0000084")):
        box = screen.run().app.selectbox("type-term")
        box.select(next(title for title in box.options if word in title.split(" · ")))
        assert screen.run().workspace.annotation.ontology_id("CD4 T cell") == term


def test_a_reference_is_used_on_request_with_or_without_its_examples(open_tab, pbmc_recipe):
    screen = open_tab("Use a reference").set("reference-path", str(demo_path()))
    assert screen.workspace.recipe == pbmc_recipe
    assert screen.click("reference-use").workspace.recipe.panel["B"].example
    lists = screen.click("reference-lists").workspace.recipe.panel
    assert ("CD79A" in lists["B"].markers, lists["B"].example) == (True, None)
