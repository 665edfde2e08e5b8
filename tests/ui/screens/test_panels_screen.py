import pytest

from roshi_core.model.panel import CellType, Panel
from roshi_core.model.recipe import Recipe
from roshi_core.read.markers.builtin import builtin_panel
from tests.ui.screens.driver import settled


@pytest.fixture
def import_text(open_screen, demo, pbmc_recipe, tmp_path):
    def give(text):
        (tmp_path / "mine.csv").write_text(text, encoding="utf-8")
        app = open_screen("markers", demo, pbmc_recipe)
        app.text_input("markers-0-path").set_value(str(tmp_path / "mine.csv"))
        return settled(app.run())

    return give


def panel_of(app):
    assert not app.exception
    return app.session_state["workspace"].recipe.panel


def test_the_panel_of_a_named_tissue_is_used_only_on_request(open_screen, demo, pbmc_recipe):
    app = open_screen("markers", demo, pbmc_recipe)
    assert panel_of(app.multiselect("tissues").select("liver").run()) == pbmc_recipe.panel
    assert any("You named liver" in text.value for text in app.markdown)
    assert {"Hepatocyte", "T cell"} <= set(panel_of(app.button("use-builtin").click().run()).names)


def test_an_import_is_previewed_and_then_added_under_a_type(import_text):
    app = import_text("**a**;<b>x</b>\nCD3D;MKI67\nnothing;TOP2A\nCD2;\n")
    preview = app.dataframe[0].value
    assert preview[["Type", "Markers", "In the data"]].to_numpy().tolist() == [["**a**", 3, 2], ["<b>x</b>", 2, 2]]
    assert panel_of(app) == builtin_panel("pbmc")
    app.selectbox("import-parent").set_value("NK cell")
    panel = panel_of(app.button("import-add").click().run())
    assert panel.path("**a**") == ("NK cell", "**a**")
    assert len(panel.types) == len(builtin_panel("pbmc").types) + 2
    assert not [button for button in app.button if button.key == "import-add"]


def test_a_files_tissues_can_be_chosen_and_its_species_is_that_of_the_data(import_text):
    app = import_text("species,gene,cell type,organ\nHs,CD3D,T,Blood\nMm,THY1,T,Blood\nMm Hs,INS,Beta,Pancreas\n")
    app.multiselect("import-tissues-mine").set_value(["Blood"]).run()
    panel = panel_of(app.button("import-replace").click().run())
    assert [(t.name, t.markers) for t in panel.types] == [("T", ("CD3D",))]


def test_pasted_lists_show_their_labels_and_a_step_can_be_undone(open_screen, demo, pbmc_recipe):
    app = open_screen("markers", demo, pbmc_recipe)
    app.text_area("pasted-0").set_value("T: CD3D, CD3E, RPL13\nCD8 T: CD8A, CD8B\nB: MS4A1, CD79A, CD3D low").run()
    settled(app)
    assert app.dataframe[0].value["Type"].tolist() == ["T", "\u2003CD8 T", "B"]
    next(box for box in app.checkbox if "tree" in box.label).uncheck().run()
    settled(app)
    previewed = dict(app.dataframe[0].value[["Type", "Cells"]].to_numpy())
    panel = panel_of(app.button("import-replace").click().run())
    assert (panel["T"].markers, panel["CD8 T"].parent, panel["B"].negative_markers) == (
        ("CD3D", "CD3E"),
        None,
        ("CD3D",),
    )
    assert previewed == {name: app.session_state["workspace"].annotation.counts[name] for name in panel.names}


def test_a_bad_file_gets_a_message_and_changes_nothing(import_text):
    app = import_text("1,2\n3,4\n")
    assert "Found no marker lists" in app.error[0].value
    assert panel_of(app) == builtin_panel("pbmc")


def test_an_ambiguous_name_is_pointed_out(open_screen, demo):
    app = open_screen("markers", demo, Recipe(panel=Panel.of([CellType(name="B", markers=("CD20", "JCHAIN", "x"))])))
    assert app.dataframe[0].value["Result"].tolist() == ["Needs a choice", "Not in the data", "Substituted"]
    assert "Ambiguous names: 1" in app.warning[0].value
