from urllib.parse import urlsplit

import anndata
import numpy as np
import pandas as pd
import pytest

from roshi_core.read.recipes.recipe_file import recipe_to_yaml
from roshi_core.support.folders import demo_path
from tests.browser.driver import click, running_app, settle, visit


def upload(page, path):
    page.locator("input[type=file]").first.set_input_files(path)


def load_recipe(page, path):
    visit(page, "Open data")
    upload(page, path)
    page.get_by_text("The recipe will be used").wait_for()
    settle(page)
    page.locator(".st-key-data-open button").filter(visible=True).click()
    page.get_by_text("is in use").wait_for()
    visit(page, "Export")


def exported_labels(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="CSV").filter(visible=True).click()
    return pd.read_csv(download.value.path())["label"]


@pytest.fixture
def recipe_path(demo, pbmc_recipe, tmp_path):
    path = tmp_path / "mine.yaml"
    path.write_text(
        recipe_to_yaml(pbmc_recipe.with_manual_label(demo.keys_of(np.arange(5)), "γδ mine")), encoding="utf-8"
    )
    return path


def test_an_edit_to_an_upload_outlives_a_killed_server(open_page, recipe_path, tmp_path):
    cells = tmp_path / "my cells.h5ad"
    anndata.read_h5ad(demo_path())[:400].copy().write_h5ad(cells)
    with running_app() as (url, server):
        page = open_page("data", url=url)
        upload(page, cells)
        page.get_by_role("button", name="Remove my cells.h5ad").wait_for()
        settle(page)
        page.locator(".st-key-data-open button:visible").click()
        page.wait_for_url("**/*?work=*")
        load_recipe(page, recipe_path)
        before, address = exported_labels(page), page.url
        assert (len(before), list(before[:5])) == (400, ["γδ mine"] * 5)
        server.kill()
    cells.unlink()

    with running_app(port=urlsplit(url).port) as (new_url, _):
        # The tab that stayed open runs again by itself, without the upload, and its first click counts.
        page.get_by_text("is in use").wait_for(state="detached")
        settle(page)
        click(page, "Undo")
        assert "γδ mine" not in set(exported_labels(page))
        click(page, "Redo")
        page.reload()
        settle(page)
        assert exported_labels(page).equals(before)
        click(page, "Undo")
        page.close()

        other_browser = open_page(url=new_url)
        click(other_browser, "Continue")
        other_browser.get_by_text("400 cells").first.wait_for()

        older = open_page(address[address.index("export") :], url=new_url)
        older.get_by_text("opens an older state").wait_for()
        click(older, "Open the newer one")
        assert not older.get_by_text("opens an older state").count()
        assert "γδ mine" not in set(exported_labels(older))

        visit(other_browser, "Open data")
        click(other_browser, "Delete")
        click(other_browser, "Delete for good")
        other_browser.get_by_text("Nothing yet").wait_for()
        with older.expect_download() as download:  # It still has its upload.
            click(older, "AnnData")
        assert anndata.read_h5ad(download.value.path()).n_obs == 400
