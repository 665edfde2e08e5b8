import threading

import numpy as np
import pytest

from roshi_core.methods.immclassifier.library import SavedReferences
from roshi_core.model.settings import Filters
from roshi_core.work.saved.store import WorkStore
from roshi_ui.screens.immune import setup
from roshi_ui.state.results import current_results
from tests.ui.screens.driver import settled


def open_tab(app, name):
    app.session_state["classifier-tab"] = name
    assert not app.run().exception, app.exception[0].stack_trace
    return app


@pytest.fixture
def classified(open_screen):
    app = open_screen("immune_classifier")
    app.button("run-classifier").click().run()
    app.session_state["workspace"].jobs["classifier"].wait()
    return open_tab(app, "Labels")


def test_results_reach_the_exports_follow_the_options_and_outlive_a_restart(classified):
    workspace = classified.session_state["workspace"]
    first = workspace.results["classifier"].table
    assert (first["classifier_label"] == "B cell").sum() > 300
    assert "pbmc3k, kang_ifnb, wu_tcells" in workspace.results["classifier"].origin.methods
    classified.slider("classifier-confidence").set_value(0.9).run()
    assert (workspace.results["classifier"].table["classifier_label"] == "T cell").sum() > (
        first["classifier_label"] == "T cell"
    ).sum()

    workspace.clicked_cell = 1
    assert any(workspace.dataset.cell_names[1][:10] in text.value for text in classified.run().markdown)
    assert classified.dataframe[0].value.loc["\u2003B cell", "mean"] > 0.9
    assert not classified.info
    WorkStore("restarted").writer().save(workspace.dataset, workspace.done, [], workspace.results, None)
    workspace.results, workspace.notes = WorkStore("restarted").recent()[0].results(workspace.dataset), {}
    assert not classified.run().info
    assert classified.slider("classifier-confidence").value == 0.9
    classified.slider("classifier-confidence").set_value(0.5).run()
    assert workspace.results["classifier"].table.equals(first)

    workspace.edit(workspace.recipe.replace(filters=Filters(min_genes=800)), "Filtered")
    assert "This result is stale" in classified.run().warning[0].value
    assert any("Filters" in text.value and "none" in text.value for text in classified.markdown)
    exported = current_results(workspace).table()
    assert (exported["classifier_label"] == "filtered").equals(exported["label"] == "filtered")
    assert 1000 < (exported["label"] == "filtered").sum() < 2000
    assert exported["classifier_stale"].notna().all()


def test_the_screen_calls_a_type_what_the_panel_does(classified):
    workspace = classified.session_state["workspace"]
    workspace.edit(workspace.recipe.rename_type("Naive CD4 T cell", "Tn"), "Renamed")

    for tab, column in (("Labels", None), ("Disagreements", "classifier"), ("References", "Type")):
        table = open_tab(classified, tab).dataframe[-1].value
        shown = {name.strip() for name in (table[column] if column else table.index)}
        assert "Tn" in shown
        assert "CD4 naive" not in shown


def test_comparison_with_a_column(classified):
    open_tab(classified, "Comparison").selectbox("view-compare_with").select("source_label")
    depths = next(shown.value for shown in open_tab(classified, "Comparison").dataframe if "recall" in shown.value)
    assert depths["depth"].tolist()[:2] == ["Lineage", "Type"]
    assert depths["recall"][0] > 0.95
    assert len(classified.get("plotly_chart")) == 4


def test_either_method_can_be_adopted_for_a_selection(classified):
    workspace = classified.session_state["workspace"]
    before, chosen = (
        workspace.annotation,
        (workspace.results["classifier"].table["classifier_label"] == "CD4 memory").to_numpy(),
    )
    for as_new_type in (True, False):
        workspace.selection = chosen
        open_tab(classified, "Disagreements").button(f"adopt-{as_new_type}").click()
        open_tab(classified, "Disagreements")
        terms = workspace.annotation.table()["ontology_id"].astype(str)[chosen]
        np.testing.assert_array_equal(
            terms, "CL:0000897" if as_new_type else before.table()["ontology_id"].astype(str)[chosen]
        )
        assert workspace.recipe.given_labels


def test_a_cancelled_run_leaves_no_result(open_screen, monkeypatch):
    go_on = threading.Event()
    monkeypatch.setattr(setup, "classify_immune_cells", lambda *arguments: go_on.wait())
    app = open_screen("immune_classifier")
    app.button("run-classifier").click().run().button("cancel-classifier").click().run()
    go_on.set()
    app.session_state["workspace"].jobs["classifier"].wait()
    assert "classifier" not in app.session_state["workspace"].results
    assert not app.run().button("run-classifier").disabled


def test_annotated_cells_become_a_reference_that_only_their_owner_sees(open_screen):
    app = open_screen("immune_classifier")
    settled(app, {"classifier-reference-0": "open"})
    app.text_input[0].set_value("**mine**")
    app.button("save-reference").click().run()
    assert app.multiselect[0].value[-1] == "**mine**"
    saved = SavedReferences(app.session_state["visitor"]).all()[0]["**mine**"]
    assert {"B cell", "NK cell", "CD4 naive"} <= {cell_type.node for cell_type in saved.types}
    assert "**mine**" not in open_screen("immune_classifier").multiselect[0].options
