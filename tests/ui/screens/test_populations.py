"""AppTest runs no JavaScript, so the card's events are given to the function that receives them."""

import re

import numpy as np
import pandas as pd
import pytest

from roshi_core.analysis.states.calls import call_states
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.model.annotation import DecidedBy
from roshi_core.model.recipe import Recipe
from roshi_core.model.result import Origin, Result
from roshi_core.model.settings import Filters
from roshi_core.support.errors import InputError
from roshi_ui.screens.annotate.populations.actions import act
from roshi_ui.screens.annotate.populations.dot_plot import typed_genes
from roshi_ui.screens.annotate.populations.panel import flow_state
from roshi_ui.screens.annotate.populations.state import card_cells
from roshi_ui.screens.annotate.state import current_view, filtered_cells
from roshi_ui.state.workspace import Edit, Workspace
from roshi_ui.widgets.focus import focus_on
from tests.ui.screens.driver import settled


class Flow:
    def __init__(self, dataset, recipe):
        self.workspace = Workspace(dataset, [Edit(recipe, "Opened")])
        self.view = current_view(self.workspace)

    @property
    def card(self):
        return flow_state(self.workspace, self.view)["card"]

    @property
    def rows(self):
        return flow_state(self.workspace, self.view)["rows"]

    def do(self, kind, **event):
        act(self.workspace, self.view, {"kind": kind, "cells": self.card["key"], **event})


@pytest.fixture
def flow(demo, pbmc_recipe):
    return Flow(demo, pbmc_recipe)


def authors(demo, label):
    return (demo.obs["source_label"] == label).to_numpy()


def test_a_missing_type_comes_first_and_one_decision_settles_it(demo, pbmc_recipe):
    flow = Flow(demo, pbmc_recipe.with_panel(pbmc_recipe.panel.without("B cell")))
    first, card = flow.rows[0], flow.card
    assert first["open"]
    assert first["errors"] > first["cells"] / 4
    assert {"CD79A", "MS4A1"} <= set(card["topGenes"]["genes"])
    for _ in range(2):  # The second is a late click on the same card.
        flow.do("name", cells=card["key"], name=card["names"][0]["name"])
    assert len(flow.workspace.done) == 2
    assert flow.workspace.annotation.cells_of("B cell")[authors(demo, "B")].mean() > 0.95
    assert [(row["name"], row["open"]) for row in flow.rows if row["is_settled"]] == [(first["name"], False)]


def test_after_a_decision_the_most_pressing_population_opens_unless_it_was_skipped(flow):
    flow.do("aside", reason="doublet")
    assert flow.rows[0]["open"]
    flow.do("step", forward=True)
    flow.do("aside", reason="doublet")
    assert [row["open"] for row in flow.rows[:2]] == [False, True]


def test_a_population_keeps_its_subtypes_and_then_goes_to_the_end_of_the_list(flow):
    before = flow.workspace.annotation
    finer = before.cells_of("T cell") & (before.at_depth() != "T cell")
    row = next(row for row in flow.rows if before.path(row["label"])[0] == "T cell")
    flow.do("open", cell=row["cell"])
    flow.do("name", name="T cell")
    np.testing.assert_array_equal(flow.workspace.annotation.codes[finer], before.codes[finer])
    assert (flow.rows[-1]["name"], flow.rows[-1]["is_settled"]) == (row["name"], True)


def test_no_island_of_a_few_cells_is_the_rival_of_a_card(flow, demo):
    flow.workspace.selection = authors(demo, "B")
    assert not {"LYZ", "ANAPC16"} & set(flow.card["topGenes"]["genes"])


def test_a_new_name_goes_under_its_lineage_and_can_stay_on_these_cells(flow, demo):
    cells = flow.workspace.selection = authors(demo, "B") & (np.arange(demo.n_cells) % 2 == 0)
    flow.do("name", name="Mine", onlyThese=True)
    assert flow.workspace.annotation.path("Mine")[0] == "B cell"
    np.testing.assert_array_equal(flow.workspace.annotation.cells_of("Mine"), cells)
    flow.workspace.selection = authors(demo, "B")
    assert f"A name replaces your own labels of {cells.sum()} cells: {cells.sum()} Mine." in flow.card["notes"]


def test_merging_and_splitting_leave_the_labels_and_the_other_populations_alone(flow):
    flow.do("name", name="Mine", onlyThese=True)
    before, labels = flow.rows, flow.workspace.annotation.codes
    pair = [next(row for row in before if row[state]) for state in ("open", "is_settled")]

    def others(rows):
        # One that found all its top genes taken may get a name that the pair gives up.
        kept = {row["cell"] for row in before if row not in pair and row["name"] != "Unmarked"}
        return [(row["name"], row["colour"], row["cells"]) for row in rows if row["cell"] in kept]

    flow.do("merge", cell=pair[1]["cell"])
    [merged] = [row for row in flow.rows if row["open"]]
    assert (merged["cells"], merged["is_settled"]) == (pair[0]["cells"] + pair[1]["cells"], False)
    assert others(flow.rows) == others(before)
    flow.do("split")
    assert len(flow.rows) >= len(before)
    assert others(flow.rows) == others(before)
    np.testing.assert_array_equal(flow.workspace.annotation.codes, labels)


def test_cells_set_aside_stay_listed_and_can_be_brought_back(flow):
    first = flow.rows[0]
    flow.do("aside", reason="doublet")
    assert np.sum(flow.workspace.annotation.decided_by == DecidedBy.manual_doublet) == first["cells"]
    assert [(row["name"], row["label"]) for row in flow.rows if row["is_settled"]] == [(first["name"], "filtered")]
    flow.do("open", cell=first["cell"])
    flow.do("back")
    assert flow.rows[0] == first


def test_clusters_of_earlier_work_are_listed_even_if_there_is_one(flow, demo):
    for clusters in (np.where(authors(demo, "B"), "7", "8"), np.full(demo.n_cells, "1")):
        flow = Flow(demo, flow.workspace.recipe)
        table = pd.DataFrame({"cluster": pd.Categorical(clusters)})
        flow.workspace.set_result("clusters", Result(table, Origin(methods="")))
        flow.view.clusters = "cluster"
        assert {row["name"]: row["cells"] for row in flow.rows} == table["cluster"].value_counts().to_dict()
    assert (flow.card["relatives"], flow.card["topGenes"]["genes"]) == ([], [])


def test_a_focus_lists_its_own_cells_and_counts_those_set_aside(flow):
    cells = flow.workspace.annotation.cells_of("T cell")
    focus_on(flow.workspace, cells)
    assert sum(row["cells"] for row in flow.rows) == cells.sum()
    size = flow.card["cells"]
    flow.do("aside", reason="low quality")
    assert filtered_cells(flow.workspace).sum() == size


def test_a_focus_opens_on_a_type_that_it_has(flow):
    flow.view.cell_type = "NK cell"
    focus_on(flow.workspace, flow.workspace.annotation.cells_of("B cell"))
    assert current_view(flow.workspace).cell_type == "B cell"


def test_odd_selections_get_a_card_or_a_message(demo):
    flow = Flow(demo, Recipe(filters=Filters(min_genes=300), method="paper"))
    for cells in (np.ones(demo.n_cells, bool), demo.genes_per_cell < 300, np.arange(demo.n_cells) == 0):
        flow.workspace.selection = cells
        assert flow.card["kept"] == np.sum(cells & (demo.genes_per_cell >= 300))
    with pytest.raises(InputError, match="too few or too alike"):
        flow.do("split")


def test_a_label_sprinkled_through_unknown_cells_is_pointed_out(demo, pbmc_recipe):
    recipe = pbmc_recipe.with_panel(pbmc_recipe.panel.without("B cell", "Conventional dendritic cell"))
    flow = Flow(demo, recipe.with_manual_label(demo.keys_of(authors(demo, "B"))[::20], "NK cell"))
    assert re.match("Cells called “NK cell”.* are scattered", flow.card["notes"][0])


def test_two_lineages_side_by_side_are_to_be_split_first(flow, demo):
    flow.workspace.selection = authors(demo, "B") | authors(demo, "NK")
    assert flow.card["notes"][0] == "They hold several lineages: B cell, NK cell. Split them before you name them."


def test_the_dots_of_typed_genes_are_their_shares_and_means(flow, demo):
    flow.view.typed_genes, cells = "ms4a1\nLYZ+, CD3D- NOSUCH", authors(demo, "B")
    flow.workspace.selection = cells
    columns, notes = typed_genes(demo, flow.view.typed_genes)
    assert (list(demo.genes.symbols[columns]), notes) == (["MS4A1", "LYZ", "CD3D"], ["Not in the data: NOSUCH."])
    values = demo.log_expression(genes=columns).toarray()[cells]
    expected = np.c_[(values > 0).mean(axis=0), values.mean(axis=0)]
    np.testing.assert_allclose(flow.card["yourGenes"]["rows"][0]["dots"], expected, atol=1e-3)


def test_cells_are_selected_compared_and_made_a_state(open_screen, demo, pbmc_recipe):
    app = open_screen("annotate", demo, pbmc_recipe)
    workspace = app.session_state["workspace"]
    before, unfolded = workspace.annotation, {"side": "Populations", "picker": True, "top-genes": True}

    def click(key, **state):
        settled(app, unfolded | state)
        next(button for button in app.button if (button.key or "").startswith(key)).click()
        settled(app, unfolded)

    click("pick-New", **{"pick-Label, with its subtypes": ["B cell"]})
    assert "CD79A" in list(app.dataframe[0].value["gene"][:10])
    click("selection-second")
    click("pick-New", **{"pick-Label, with its subtypes": ["T cell", "NK cell"]})
    click("pick-Subtract", **{"pick-Label, with its subtypes": ["T cell"]})
    click("pick-Within", **{"pick-by": "source_label", "pick-source_label": ["NK"]})
    cells = before.cells_of("NK cell") & authors(demo, "NK")
    np.testing.assert_array_equal(workspace.selection, cells)
    top = app.dataframe[0].value.iloc[0]
    assert top["share_against"] == round((demo.matrix[before.cells_of("B cell"), top.name] > 0).mean(), 2)

    unfolded["learn-state"] = True
    name = next(box.key for box in settled(app, unfolded).text_input if box.key.startswith("learnt-name"))
    click("create-state", **{name: "Armed"})
    got = call_states(demo, workspace.recipe)["Armed"].cells
    assert got[cells].mean() > 0.6 > 10 * got[~cells].mean()
    np.testing.assert_array_equal(workspace.annotation.codes, before.codes)


def test_a_removal_is_a_trial_until_the_types_are_switched_off(open_screen, demo, pbmc_recipe):
    app, tab = open_screen("annotate", demo, pbmc_recipe), {"side": "Type"}
    workspace = app.session_state["workspace"]
    settled(app, tab).button("try-removal").click()
    settled(app, tab).multiselect("removed-types").set_value(["B cell", "NK cell"])
    left = annotate_dataset(demo, pbmc_recipe.with_panel(pbmc_recipe.panel.without("B cell", "NK cell")))
    labels = left.table()["label"][workspace.annotation.cells_of("B cell", "NK cell")]
    shown = [float(metric.value.removesuffix("%")) / 100 for metric in settled(app, tab).metric]
    assert shown[:2] == pytest.approx([(labels == "unknown").mean(), (labels == "uncertain").mean()], abs=1e-3)
    assert workspace.recipe == pbmc_recipe
    app.button("removal-off").click()
    settled(app, tab)
    assert {t.name for t in workspace.recipe.panel.types if not t.enabled} == {"NK cell", "B cell"}


def test_the_named_cells_are_counted_as_the_tree_counts_manual_ones(demo, pbmc_recipe):
    flow = Flow(demo, pbmc_recipe.with_panel(pbmc_recipe.panel.without("NK cell")))
    flow.do("open", cell=next(row["cell"] for row in flow.rows if row["name"] == "CCR7"))
    cells = card_cells(flow.workspace, flow.view)
    flow.do("name", name="Mine")
    after = flow.workspace.annotation
    manual = np.count_nonzero(after.decided_by == DecidedBy.manual)
    assert f"; {cells.sum() - manual} with a finer or confident label" in flow.workspace.done[-1].description
    assert flow.workspace.done[-1].description.startswith(f"Named {manual} cells “Mine”")
