import numpy as np

from roshi_core.analysis.states.calls import call_states


def on_states(app):
    app.session_state["side"] = "States"
    app.run()
    assert not app.exception, app.exception[0].stack_trace
    return app


def test_only_the_button_marks_a_state_and_its_cells_can_be_selected(open_screen, demo, pbmc_recipe):
    app = on_states(open_screen("annotate", demo, pbmc_recipe.replace(method="paper")))
    workspace = app.session_state["workspace"]
    app.selectbox("side-state").select("Cytotoxicity")
    assert not on_states(app).session_state["workspace"].recipe.states
    app.slider("state-threshold-Cytotoxicity").set_value(0.6)
    assert not on_states(app).session_state["workspace"].recipe.states
    next(button for button in app.button if button.label == "Mark cells").click()
    on_states(app)
    call = call_states(demo, workspace.recipe)["Cytotoxicity"]
    assert call.state.threshold == 0.6
    app.button("state-select").click()
    on_states(app)
    np.testing.assert_array_equal(workspace.selection, call.scores >= 0.6)
    on_states(app).slider("state-threshold-Cytotoxicity").set_value(0.7)
    assert on_states(app).session_state["workspace"].recipe.states[0].threshold == 0.7
    workspace.undo()
    assert on_states(app).slider("state-threshold-Cytotoxicity").value == 0.6


def test_a_gate_by_numbers(open_screen, demo, pbmc_recipe):
    app = open_screen("annotate", demo, pbmc_recipe.replace(method="paper"))
    app.toggle("view-gating").set_value(True).run()
    app.selectbox("axis-Across").select("MS4A1").run()
    app.number_input("gate-0-MS4A1-from").set_value(2)
    app.number_input("gate-1-Genes per cell-to").set_value(800)
    app.button("gate-New").click().run()
    gene = demo.log_expression(genes=[demo.genes.match(["MS4A1"])[0].column]).toarray().ravel()
    np.testing.assert_array_equal(app.session_state["workspace"].selection, (gene >= 2) & (demo.genes_per_cell <= 800))
