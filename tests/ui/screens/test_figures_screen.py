from roshi_core.model.figure import KIND_NAMES
from roshi_core.read.recipes.recipe_file import read_recipe_file, recipe_to_yaml


def test_choices_are_edits_of_the_recipe_that_can_be_undone_and_saved(open_screen, tmp_path):
    app = open_screen("figures")
    workspace = app.session_state["workspace"]
    app.button_group(key="figure").set_value("Violins").run()
    assert app.text_area(key="figure-Violins-genes").value.count(",") >= 2
    app.text_area(key="figure-Violins-genes").set_value("ms4a1\nNOSUCH").run()
    app.multiselect(key="figure-Violins-types").set_value(["T cell", "B cell"]).run()
    app.button(key="copy-figure").click().run()
    app.number_input(key="figure-Violins 2-width").set_value(89).run()
    first, second = workspace.recipe.figures
    assert (first.genes, first.types) == (("ms4a1", "NOSUCH"), ("T cell", "B cell"))
    assert second == first.replace(name="Violins 2", width=89)
    captions = " ".join(caption.value for caption in app.caption)
    assert "89 ×" in captions
    assert "NOSUCH" in captions

    (tmp_path / "recipe.yaml").write_text(recipe_to_yaml(workspace.recipe), encoding="utf-8")
    assert read_recipe_file(tmp_path / "recipe.yaml").recipe.figures == (first, second)
    workspace.undo()
    app.run()
    assert app.number_input(key="figure-Violins 2-width").value is None
    workspace.undo()
    app.run()
    assert list(app.button_group(key="figure").options) == list(KIND_NAMES.values())
    assert "Compare" in app.button_group(key="figure").set_value("Volcano").run().info[0].value


def test_a_note_and_a_check_mark_stay_with_their_type(open_screen):
    app = open_screen("annotate")
    workspace = app.session_state["workspace"]

    def run(widget=app):
        app.session_state["side"] = "Type"
        assert not widget.run().exception

    workspace.notes["annotate"].cell_type = "B cell"
    run()
    run(app.text_area(key="note-B cell").set_value("Clear."))
    run(app.checkbox(key="checked-B cell").check())
    cells = workspace.annotation.cells_of("B cell")
    assert workspace.recipe.review("B cell").model_dump() == {
        "type": "B cell",
        "note": "Clear.",
        "checked_cells": cells.sum(),
    }

    workspace.edit(workspace.recipe.with_manual_label(workspace.dataset.keys_of(cells)[:3], "mine"), "Labelled")
    run()
    assert any(f"Approved when it had {cells.sum()} cells" in text.value for text in app.caption)
    assert not app.checkbox(key="checked-B cell").value
    workspace.notes["annotate"].cell_type = "mine"
    run()
    run(app.checkbox(key="checked-mine").check())
    assert workspace.recipe.rename_type("mine", "ours").review("ours").checked_cells == 3
    workspace.undo()
    run()
    assert not app.checkbox(key="checked-mine").value
