import re

import numpy as np
import pandas as pd
import pytest

from roshi_core.analysis.workbench.selections import find_cell
from roshi_core.model.panel import CellType, Panel
from roshi_core.model.recipe import Recipe
from roshi_core.model.result import Origin, Result
from roshi_core.model.settings import Thresholds
from roshi_core.read.markers.builtin import builtin_panel
from roshi_core.support.errors import InputError
from roshi_ui.screens.annotate import coloured_map
from roshi_ui.screens.annotate.markers import edit_markers
from roshi_ui.state.workspace import Edit, Workspace


@pytest.fixture
def app(open_screen, demo, pbmc_recipe):
    return open_screen("annotate", demo, pbmc_recipe)


def html(app):
    assert not app.exception
    return " ".join(element.proto.body for element in app.get("html"))


def with_open(app, popover):
    """AppTest does not keep a popover open from one run to the next."""
    app.session_state[popover] = True
    return app.run()


def test_thresholds_are_set_per_branch_and_follow_undo(app):
    workspace = app.session_state["workspace"]
    default = workspace.recipe.thresholds("T cell")
    app.selectbox(key="view-branch").set_value("Subtypes of T cell").run()
    app.select_slider(key="ratio").set_value(0.01).run()
    assert workspace.recipe.thresholds("T cell") == default.replace(ratio=0.01)
    assert workspace.recipe.thresholds("Monocyte") == default
    assert "changed label</b> · Set the ratio threshold to 0.01 (subtypes of T cell)" in html(app)

    workspace.undo()
    assert app.run().select_slider(key="ratio").value == default.ratio
    workspace.redo()
    assert app.run().select_slider(key="ratio").value == 0.01
    app.button(key="reset-thresholds").click().run()
    assert not workspace.recipe.method_thresholds.branches

    workspace.edit(workspace.recipe.with_method_thresholds(subtypes=default.replace(ratio=0.02)), "Best overall")
    app.run().button(key="reset-thresholds").click().run()
    assert app.select_slider(key="ratio").value == default.ratio

    workspace.edit(workspace.recipe.with_thresholds("T cell", Thresholds(p_value=0.0123, ratio=0.10001)), "Tuned")
    app.run()
    assert (app.select_slider(key="p-value").value, app.select_slider(key="ratio").value) == (0.0123, 0.10001)


def test_a_type_is_added_renamed_moved_and_deleted(app, caplog):
    workspace = app.session_state["workspace"]
    for name in ("b CELL", "<b>γδ</b> **T**"):
        with_open(app, "add-type").text_input(key="new-type-name").set_value(name)
        app.text_area(key="new-type-markers").set_value("TRDC\nKLRB1, CD3D")
        next(button for button in app.button if button.label == "Add the type").click().run()
        if name == "b CELL":
            assert "already a type" in caplog.text
            app.run()
            assert len(workspace.done) == 1
    assert workspace.recipe.panel[name].markers == ("TRDC", "KLRB1", "CD3D")
    assert "Added &lt;b&gt;γδ&lt;/b&gt; **T**" in html(app)

    with_open(app, "type-settings").text_input(key="type-name").set_value("T/NK").run()
    with_open(app, "type-settings").selectbox(key="type-parent").set_value("T/NK").run()
    assert "subtype of itself" in caplog.text
    with_open(app, "type-settings").selectbox(key="type-parent").set_value("T cell").run()
    with_open(app, "type-settings").checkbox(key="type-malignant").check().run()
    assert workspace.recipe.panel.path("T/NK") == ("T cell", "T/NK")
    assert workspace.recipe.panel["T/NK"].may_be_malignant
    with_open(app, "type-settings").button(key="delete-type").click().run()
    assert workspace.recipe.panel == workspace.done[0].recipe.panel


def test_cells_are_reached_without_the_map_and_explained(app, demo):
    workspace = app.session_state["workspace"]
    b_cells = np.flatnonzero(workspace.annotation.cells_of("B cell"))
    app.selectbox(key="cell-label").set_value("B cell").run()
    app.button(key="previous-cell").click().run()
    assert workspace.clicked_cell == b_cells[-1]
    confidence = min(workspace.annotation.confidence[b_cells[-1]], 0.99)
    assert f"{confidence:.0%} confidence" in html(app)
    assert re.search(r'Confidence</b><div class="bars">.*?</div><span>(.*?)<', html(app))[1] == f"{confidence:.0%}"

    workspace.edit(workspace.recipe.with_manual_label([demo.unique_names[b_cells[-1]]], "Mine"), "Labelled")
    assert 'Mine <span class="tag">manual label' in html(app.run())

    app.button_group(key="method").set_value("paper").run()
    app.selectbox(key="cell-label").set_value("unknown").run()
    assert workspace.recipe.method == "paper"
    assert "Its neighbours vote" in html(app)
    assert "a stricter p-value can turn a close call into a label" in html(app)


def test_a_panel_of_another_tissue_gets_a_verdict(open_screen, demo):
    app = open_screen("annotate", demo, Recipe(panel=builtin_panel("pancreas").without("T cell")))
    assert "may not fit this tissue" in app.warning[0].value


def test_any_type_of_the_atlas_is_added_in_its_place(app):
    box = with_open(app, "add-type").selectbox(key="atlas")
    box.set_value(next(title for title in box.options if title.startswith("Kupffer cell"))).run()
    assert app.session_state["workspace"].recipe.panel.path("Kupffer cell") == ("Macrophage", "Kupffer cell")
    assert "Added Kupffer cell from the atlas" in html(app)


def test_every_colouring_is_offered(app):
    for colour_by in ("Population", "Confidence"):
        assert not app.selectbox(key="view-colour_by").set_value(colour_by).run().exception
    for colour_by, key in (
        ("Score", "view-cell_type"),
        ("Gene", "gene"),
        ("Column", "view-column"),
    ):
        app.selectbox(key="view-colour_by").set_value(colour_by).run()
        app.selectbox(key=key).select_index(-1).run()
        assert not app.exception
    view = app.session_state["workspace"].notes["annotate"]
    assert view.cell_type == app.session_state["workspace"].recipe.panel.names[-1]
    assert view.gene is not None


def test_the_colours_of_cluster_labels_follow_an_edit(app, monkeypatch):
    workspace, shown = app.session_state["workspace"], []
    monkeypatch.setattr(coloured_map, "show_map", lambda _, colouring, **options: shown.append(colouring.names))
    clusters = pd.Categorical(np.where(workspace.annotation.cells_of("B cell"), "1", "2"))
    workspace.set_result("clusters", Result(pd.DataFrame({"cluster": clusters}), Origin(methods="")))
    app.selectbox(key="view-colour_by").set_value("Column").run()
    app.selectbox(key="view-column").set_value("cluster_label").run()
    workspace.edit(workspace.recipe.rename_type("B cell", "Renamed"), "Renamed")
    app.run()
    assert "B cell" in shown[-2]
    assert "Renamed" in shown[-1]


@pytest.mark.parametrize(
    ("types", "words"), [([], "no type"), ([CellType(name="A", markers=("NOSUCHGENE",))], "None of the panel")]
)
def test_a_panel_that_labels_nothing_says_why(open_screen, demo, types, words):
    app = open_screen("annotate", demo, Recipe(panel=Panel.of(types)))
    app.selectbox(key="cell-label").set_value("unknown").run()
    assert not app.exception
    assert words in app.warning[0].value


def test_a_gene_is_on_one_list_once_however_it_is_written(demo):
    panel = Panel.of([CellType(name="T", markers=("CD3D", "1-Mar"), negative_markers=("LYZ", "CD14"))])
    workspace = Workspace(demo, [Edit(Recipe(panel=panel), "Opened")])
    edit_markers(workspace, "T", "markers", "cd3d lyz LYZ", [])
    edit_markers(workspace, "T", "markers", "MARCH1", ["1-Mar"])
    assert workspace.recipe.panel["T"].markers == ("CD3D", "lyz", "MARCH1")
    assert workspace.recipe.panel["T"].negative_markers == ("CD14",)
    assert workspace.done[-1].description == "Replaced 1-Mar with MARCH1 in the markers of T"


def test_a_cell_is_found_by_name_number_or_part(demo):
    name = demo.cell_names[1233]
    assert [find_cell(demo, text) for text in (f" {name} ", "1,234", name[:-2].lower())] == [1233] * 3
    with pytest.raises(InputError, match="No cell is called"):
        find_cell(demo, "2701")
