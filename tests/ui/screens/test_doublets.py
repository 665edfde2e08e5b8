import anndata as ad
import numpy as np
import pandas as pd
import scipy.sparse as sp

from roshi_core.analysis.focus import focus_of
from roshi_core.export.methods import methods_paragraph
from roshi_core.export.results import Results
from roshi_core.model.decisions import GivenLabel
from roshi_core.model.settings import Filters
from roshi_core.read.load import dataset_from_anndata


def test_doublets_are_found_and_labelled_but_never_over_a_manual_label(open_screen, demo, pbmc_recipe):
    b_cells, monocytes = (np.flatnonzero(demo.obs["source_label"] == label)[:200] for label in ("B", "CD14 Monocytes"))
    added = demo.matrix[b_cells[:15]] + demo.matrix[monocytes[:15]]
    matrix = sp.vstack([added, demo.matrix[b_cells[15:]], demo.matrix[monocytes[15:]]], "csr")
    dataset = dataset_from_anndata(ad.AnnData(matrix, var=pd.DataFrame(index=demo.genes.names)))
    app = open_screen("annotate", dataset, pbmc_recipe.with_manual_label(dataset.keys_of(np.arange(5)), "Mine"))
    workspace = app.session_state["workspace"]

    def show():
        app.session_state["side"], app.session_state["doublet-check"] = "Populations", True
        assert not app.run().exception

    show()
    app.button("run-doublets").click()
    show()
    workspace.jobs["doublets"].wait()
    show()
    app.slider("doublets-threshold").set_value(0.1)
    show()
    found = (workspace.results["doublets"].table["doublet_score"] > 0.1).to_numpy()
    assert found[:5].any()
    assert found[5:15].sum() > 4
    app.button("doublets-mark").click()
    show()
    assert workspace.annotation.counts["Mine"] == 5
    np.testing.assert_array_equal(workspace.annotation.cells_of("filtered")[5:], found[5:])
    assert app.button("doublets-mark").disabled

    app.slider("doublets-threshold").set_value(0.2)
    show()
    assert any("with other settings" in text.value for text in app.markdown)
    app.button("update-doublet_check").click()
    show()
    fewer = (workspace.results["doublets"].table["doublet_score"] > 0.2).to_numpy()
    assert fewer[5:].sum() < found[5:].sum()
    np.testing.assert_array_equal(workspace.annotation.cells_of("filtered")[5:], fewer[5:])
    without_the_result = Results(dataset, workspace.annotation)  # As after --recipe.
    assert methods_paragraph(without_the_result).count("Scrublet (Wolock et al. 2019), and called above 0.2.") == 1

    focus = focus_of(dataset, workspace.recipe, np.arange(dataset.n_cells) >= 200, "Monocytes")
    workspace.edit(workspace.recipe.with_focus(focus), "Made a focus")
    workspace.go_to(focus)
    show()
    app.slider("doublets-threshold").set_value(0.1)
    show()
    app.button("update-doublet_check").click()
    show()
    np.testing.assert_array_equal(workspace.annotation.cells_of("filtered")[5:], found[5:])
    workspace.go_to(None)

    workspace.edit(workspace.recipe.replace(filters=Filters(max_genes=1000)), "Filtered")
    show()
    assert any("stale" in warning.value for warning in app.warning)


def test_doublets_that_a_recipe_set_aside_are_counted_and_can_be_taken_back(open_screen, demo, pbmc_recipe):
    app = open_screen("annotate", demo, pbmc_recipe.with_set_aside(demo.keys_of(slice(7)), "doublet", "doublet_check"))
    app.session_state["side"], app.session_state["doublet-check"] = "Populations", True
    assert "7 cells set aside by the doublet check." in [text.value for text in app.run().caption]
    app.session_state["side"], app.session_state["doublet-check"] = "Populations", True
    app.button("take-back-doublet_check").click().run()
    assert app.session_state["workspace"].annotation.counts["filtered"] == 0


def test_cells_that_the_user_renamed_no_longer_count_for_a_check(open_screen, demo, pbmc_recipe):
    given = GivenLabel(label="Malignant cell", cells=demo.keys_of(slice(7)), given_by="copy_number")
    recipe = pbmc_recipe.with_given_label(given).with_manual_label(demo.keys_of(slice(3)), "Mine")
    app = open_screen("copy_number", demo, recipe)
    assert "4 cells labelled by the copy-number check." in [text.value for text in app.caption]
