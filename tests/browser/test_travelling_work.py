import anndata
import pandas as pd
import pytest

from roshi_core.support.folders import demo_path
from tests.browser.annotate_page import AnnotatePage
from tests.browser.driver import downloaded, open_file, running_app, settle, visit, wait_for_job

expect = pytest.importorskip("playwright.sync_api", reason="needs Playwright").expect


def test_names_reach_a_second_batch_and_a_second_person(open_page, tmp_path):
    cells = anndata.read_h5ad(demo_path())
    for name, part in (("first", cells[:600]), ("second", cells[600:1200])):
        part.copy().write_h5ad(tmp_path / f"{name}.h5ad")
    page = open_page("data")
    open_file(page, tmp_path / "first.h5ad")
    page.wait_for_url("**/*?work=*")
    visit(page, "Annotate")
    screen = AnnotatePage(page)
    screen.open_tab("Populations")
    for label, name in (("B cell", "Blue island"), ("NK cell", "Far shore")):
        page.locator(".population").filter(has_text=label).first.click()
        settle(page)
        screen.type_name(name)
        screen.press("Enter", f"“{name}”")

    visit(page, "Open data")
    page.get_by_text("Use a reference").click()
    page.get_by_role("combobox", name="Take the labels from").click()
    page.get_by_role("option", name="The open work: first").click()
    wait_for_job(page, "cells or profiles")
    open_file(page, tmp_path / "second.h5ad")
    wait_for_job(page, "labelled like those of “first”")
    visit(page, "Export")
    labelled = anndata.read_h5ad(work := downloaded(page, "AnnData", tmp_path)).obs
    for name, source_label in (("Blue island", "B"), ("Far shore", "NK")):
        assert (labelled["roshi"][labelled["source_label"] == source_label] == name).mean() > 0.7

    for name in ("first", "second"):
        (tmp_path / f"{name}.h5ad").unlink()
    with running_app(environment={"ROSHI_HOME": str(tmp_path / "colleague")}) as (url, _):
        other = open_page("data", url=url)
        open_file(other, work)
        wait_for_job(other, f"Continuing the work in “{work.name}”")
        visit(other, "Export")
        assert pd.read_csv(downloaded(other, "CSV", tmp_path))["label"].tolist() == labelled["roshi"].tolist()
        other.get_by_role("button", name="Start afresh").click()
        visit(other, "Annotate")
        expect(AnnotatePage(other).row("B cell")).to_be_visible()
