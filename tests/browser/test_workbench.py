"""From a patch of unknown cells to a new type, in Chromium."""

import re

import pytest

from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.model.panel import CellType
from tests.browser.annotate_page import AnnotatePage
from tests.browser.driver import settle

expect = pytest.importorskip("playwright.sync_api", reason="needs Playwright").expect

REACH = 65


def test_a_lassoed_patch_becomes_a_type(open_page, demo, fitted_recipe):
    screen = AnnotatePage(open_page())
    page, b_patch = screen.page, screen.anchor("Naive B cell")
    screen.row("B cell").get_by_text("B cell", exact=True).click()
    settle(page)
    page.locator(".st-key-type-settings button:visible").click()
    page.locator(".st-key-delete-type button:visible").click()
    expect(screen.changes).to_contain_text("Deleted B cell")
    settle(page)
    assert screen.counts()["unknown"] > 300

    screen.lasso_around(b_patch, REACH)
    genes = page.get_by_role("textbox", name="Suggested markers")
    expect(genes).not_to_have_value("")  # Streamlit draws a text box before its text.
    markers = genes.input_value().split(", ")
    name = page.get_by_role("textbox", name="Name", exact=True)
    expect(name).to_have_value(re.compile("B cell$"))
    name.fill("B cell")
    page.locator(".st-key-selection-create button:visible").click()
    expect(page.get_by_text("“B cell” is in the panel")).to_be_visible()
    expect(page.get_by_text("Markers of B cell")).to_be_visible()
    settle(page)

    panel = fitted_recipe.panel.without("B cell").add(CellType(name="B cell", markers=markers))
    annotation = annotate_dataset(demo, fitted_recipe.with_panel(panel))
    assert screen.counts()["B cell"] == annotation.counts["B cell"]
    b_cells = (demo.obs["source_label"] == "B").to_numpy()
    assert annotation.cells_of("B cell")[b_cells].mean() >= 0.9
    assert b_cells[annotation.cells_of("B cell")].mean() >= 0.9
