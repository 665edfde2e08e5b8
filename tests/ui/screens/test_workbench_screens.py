import pytest

from roshi_core.model.panel import CellType, Panel
from roshi_core.model.recipe import Recipe
from roshi_core.support.bundled import demo_path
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
        buttons[key if key in buttons else next(own for own in buttons if own and own.startswith(f"{key}-"))].click()
        return self.run()


@pytest.fixture
def open_tab(open_screen, demo, pbmc_recipe):
    def open_(tab, recipe=pbmc_recipe, dataset=demo):
        return Screen(open_screen("markers", dataset, recipe), "markers-tab", tab)

    return open_


def test_the_audit_counts_removes_and_mends(open_tab):
    lists = {"**B**": ["CD79A", "MS4A1", "CD79B"], "T/NK": ["CD3D", "CD3E", "IL7R", "CD2", "NKG7"]}
    lists["Platelet"] = ["PF4", "PPBP", "GP9", "TUBB1", "GNG11", "B2M"]
    screen = open_tab("Audit", Recipe(panel=Panel.of(CellType(name=name, markers=g) for name, g in lists.items())))
    assert screen.click("run-audit").app.dataframe[0].value["changed"].sum() > 0
    screen.click("audit-remove")
    assert "B2M" not in screen.workspace.recipe.panel["Platelet"].markers
    assert "changed" not in screen.app.dataframe[0].value
    screen.click("audit-fix")
    assert len(screen.workspace.recipe.panel["**B**"].markers) == 12


def test_suggestions_tree_and_ontology_ids(open_tab, pbmc_recipe):
    screen = open_tab("Suggestions").set("suggest-type", "B cell")
    best = screen.app.dataframe[0].value["gene"].iloc[0]
    assert best in screen.click("suggest-add").workspace.recipe.panel["B cell"].markers

    screen.tab = "Tree"
    assert "NK cell" in screen.run().app.get("plotly_chart")[0].proto.spec

    screen.tab = "Ontology ids"
    screen.set("ontology-type", "CD4 T cell").set("ontology-CD4 T cell", "treg").click("ontology-term-CL:0000815")
    assert screen.workspace.annotation.ontology_id("CD4 T cell") == "CL:0000815"
    assert screen.click("ontology-inherit").workspace.annotation.ontology_id("CD4 T cell") == "CL:0000084"


def test_a_reference_is_used_on_request_with_or_without_its_examples(open_tab, pbmc_recipe):
    screen = open_tab("Use a reference").set("reference-path", str(demo_path()))
    assert screen.workspace.recipe == pbmc_recipe
    assert screen.click("reference-use").workspace.recipe.panel["B"].example
    lists = screen.click("reference-lists").workspace.recipe.panel
    assert ("CD79A" in lists["B"].markers, lists["B"].example) == (True, None)
