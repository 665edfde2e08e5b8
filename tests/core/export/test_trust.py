"""Confidence and the verdict reach every export."""

import io

import anndata
import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup

import roshi_core
from roshi_core.analysis.review.evidence import evidence_by_type
from roshi_core.analysis.states.calls import call_state
from roshi_core.analysis.verdict import verdict
from roshi_core.export.files import write_results
from roshi_core.export.forms import form_for
from roshi_core.export.slots import annotation_in
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.model.states import builtin_states
from roshi_core.support.folders import demo_path

STATE = builtin_states()["Cytotoxicity"]


@pytest.fixture(scope="module")
def misfit(demo, pbmc_recipe):
    """Half of the demo's cells are T cells."""
    return annotate_dataset(demo, pbmc_recipe.without_type("T cell").without_type("Monocyte").with_states(STATE))


def test_files_hold_the_verdict_and_the_confidence(demo, misfit, tmp_path):
    doubts = [doubt.message for doubt in verdict(demo, misfit)]
    for name in ("a.xlsx", "a.h5ad", "a.html"):
        write_results(tmp_path / name, demo, misfit.table(), misfit)
    sheets, cells = pd.read_excel(tmp_path / "a.xlsx", None), anndata.read_h5ad(tmp_path / "a.h5ad")
    page = BeautifulSoup((tmp_path / "a.html").read_bytes(), "html.parser")
    assert list(sheets["Verdict"]["verdict"]) == list(cells.uns["roshi"]["verdict"]) == doubts != []
    assert [line.text for line in page.select("#verdict p")] == doubts
    np.testing.assert_allclose(cells.obs["roshi_confidence"], misfit.confidence, atol=1e-3)
    means = sheets["Cells"].groupby("label")["confidence"].mean()[sheets["Counts"]["label"]]
    np.testing.assert_allclose(sheets["Counts"]["mean_confidence"], means, atol=1e-3)

    [card] = [card.text for card in page.select(".card") if card.h3.text == "NK cell"]
    assert f"{misfit.type_confidence['NK cell']:.0%} on average" in card
    assert f"Cytotoxicity {call_state(demo, misfit.recipe, STATE).cells[misfit.cells_of('NK cell')].mean():.1%}" in card


def test_a_tool_that_takes_only_groups_gets_confidence_in_steps(demo, misfit):
    table = misfit.table()
    steps = pd.read_csv(io.BytesIO(form_for("loupe", demo, table)))["roshi_confidence"]
    np.testing.assert_array_equal(steps == "0.95 or more", table["confidence"] >= 0.95)
    np.testing.assert_array_equal(steps.isna(), table["status"] != "assigned")


def test_a_parents_card_is_not_made_doubtful_by_its_subtypes(demo, pbmc_recipe):
    annotation = annotate_dataset(demo, pbmc_recipe)
    [card], cells = evidence_by_type(demo, annotation, ["T cell"]), annotation.cells_of("T cell")
    assert (
        card.with_low_confidence
        == (annotation.confidence_at(1)[cells] < 0.8).sum()
        < (annotation.confidence[cells] < 0.8).sum()
    )


def test_labels_read_from_an_anndata_keep_their_confidence():
    cells = anndata.read_h5ad(demo_path())[:400].copy()
    roshi_core.annotate(cells, panel="pbmc")
    some = cells[::2].copy()
    np.testing.assert_allclose(annotation_in(some).confidence, some.obs["roshi_confidence"], atol=1e-6)
    del some.obs["roshi_confidence"]
    assert np.isnan(annotation_in(some).confidence).all()
