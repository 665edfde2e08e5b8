from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.model.panel import CellType
from roshi_ui.screens.annotate.warnings import tree_warnings, warnings_in_words


def test_many_flawed_lists_give_few_triangles_and_lines_and_those_with_cells_lead(demo, pbmc_recipe):
    panel = pbmc_recipe.panel
    for number in range(20):
        panel = panel.add(CellType(name=f"Absent {number}", markers=("NOSUCHGENE",)))
    panel = panel.update("B cell", markers=("MS4A1", "CD79A", "CD79B", "NOSUCHGENE")).update(
        "Platelet", markers=("PPBP",)
    )
    panel = panel.add(CellType(name="Stressed", markers=("FOS", "JUN", "JUNB", "HSPA1A")))
    recipe = pbmc_recipe.with_panel(panel).with_manual_label(demo.keys_of(slice(5)), "Absent 17")
    annotation = annotate_dataset(demo, recipe)

    flagged = list(tree_warnings(annotation))
    assert len(flagged) <= 3
    assert "Absent 17" in flagged[:2]
    assert not {"B cell", "Platelet"} & set(flagged)
    lines = warnings_in_words(annotation)
    assert len(lines) <= 4
    assert next(line for line in lines if "has no marker" in line).startswith("“Absent 17”")
    assert "“Platelet” rests on one gene" in lines[-1]
