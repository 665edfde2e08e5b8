"""Name populations, and look at one's own genes, in Chromium."""

import re

import pytest

from tests.browser.annotate_page import AnnotatePage
from tests.browser.driver import settle

expect = pytest.importorskip("playwright.sync_api", reason="needs Playwright").expect


def test_a_removed_type_is_named_again_from_the_keyboard(open_page):
    screen = AnnotatePage(page := open_page(width=1280, height=720))
    b_cells, summary = screen.counts()["B cell"], page.locator(".summary")
    screen.row("B cell").get_by_text("B cell", exact=True).click()
    screen.open_tab("Type")
    page.get_by_role("button", name="Remove it on trial").filter(visible=True).click()
    expect(screen.map).to_have_count(2)
    page.get_by_role("button", name="Switch them off").filter(visible=True).click()
    expect(page.locator(".card .title")).to_contain_text(re.compile("CD79[AB]|MS4A1"))
    settle(page)
    listed = page.locator(".population").count()

    screen.press("1", re.compile("Named .* “.*B cell”"))
    expect(summary).to_contain_text(f"1 of {listed} settled")
    assert screen.counts()["B cell"] == pytest.approx(b_cells, rel=0.05)
    screen.press("l", "for low quality")
    screen.press("Control+z", "Undone: Set aside")
    page.keyboard.press("m")
    screen.press("Enter", "No cell changed label")
    expect(summary).to_contain_text(f"1 of {listed - 1} settled")


def test_typed_genes_are_drawn_at_once_and_a_dot_leads_to_the_map(open_page):
    screen = AnnotatePage(page := open_page())
    screen.open_tab("Genes")
    page.get_by_role("textbox", name="Your genes").fill("ms4a1\nLYZ, NOSUCH")
    expect(page.locator(".dots thead button")).to_have_text(["MS4A1", "LYZ"])
    expect(page.get_by_text("Not in the data: NOSUCH.")).to_be_visible()
    page.get_by_title(re.compile("^LYZ in .*[Mm]onocyte: (9.|100)%")).first.click()
    expect(screen.canvas).to_have_attribute("aria-label", re.compile("LYZ, log expression"))
    screen.open_tab("Populations")
    expect(page.locator(".card .dots").last).to_contain_text("MS4A1")
