"""Drill down into one lineage of a tumour's T cells, in Chromium."""

import re
from urllib.parse import urlsplit

import anndata
import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

from roshi_core.cli.annotate import command
from tests.browser.annotate_page import AnnotatePage
from tests.browser.driver import downloaded, running_app, settle

expect = pytest.importorskip("playwright.sync_api", reason="needs Playwright").expect

CYCLING_GENES = re.compile("MCM5|HELLS|KIF22|TUBA1B")
"""The file has none of the built-in state's genes, so the state is learnt from the population that shows these."""


def click(page, key, nth=0):
    page.locator(f'[class*="st-key-{key}"] button:visible').nth(nth).click()
    settle(page)


def test_focus_name_mark_restart_and_export(open_page, shared, tmp_path):
    data = shared / "labelled" / "sadefeldman_til.h5ad"
    with running_app(data=data) as (url, server):
        screen = AnnotatePage(page := open_page(url=url))
        whole = screen.counts()
        cd8 = max((name for name in whole if "CD8" in name), key=whole.get)
        click(page, "annotate-focus")
        page.get_by_role("combobox", name="Focus on a type").click()
        page.get_by_role("option", name=re.compile(rf"^{re.escape(cd8)} \(")).click()
        expect(page.locator(".st-key-roshi-focus")).to_contain_text(f"{cd8} · {whole[cd8]} cells")
        settle(page)
        assert max(screen.counts().values()) == whole[cd8]

        screen.open_tab("Populations")
        rows, card = page.locator(".population"), page.locator(".card")

        def size():
            return int(re.search(r"(\d+) cells?", card.locator(".title").inner_text())[1])

        assert sum(map(int, rows.locator(".count").all_inner_texts())) == whole[cd8]
        named = {"Résumé/memory": size()}
        screen.type_name("Résumé/memory")
        page.get_by_role("checkbox", name="Only these cells").check()
        screen.press("Enter", "“Résumé/memory”, under")
        found = []
        for place in range(rows.count()):
            rows.nth(place).click()
            settle(page)
            found.append(len(CYCLING_GENES.findall(card.inner_text())))
        rows.nth(int(np.argmax(found))).click()
        page.get_by_text("Make a state of them").click()
        settle(page)
        page.get_by_role("textbox", name="Name").fill("Cycling")
        click(page, "create-state")
        expect(card).to_contain_text("% Cycling")

        click(page, "focus-back")
        expect(page.locator(".st-key-roshi-focus")).to_have_count(0)
        settle(page)
        counts = screen.counts()
        assert [counts["Résumé/memory"], counts[cd8]] == [named["Résumé/memory"], whole[cd8]]
        address = page.url
        page.close()
        server.kill()

    page = open_page(f"export?{urlsplit(address).query}")  # On a server that has never had this work.
    in_app = pd.read_csv(downloaded(page, "CSV", tmp_path))
    recipe = downloaded(page, "Recipe (YAML)", tmp_path)
    focus = anndata.read_h5ad(downloaded(page, f"{cd8} (.h5ad)", tmp_path))

    output = tmp_path / "again.csv"
    run = CliRunner().invoke(command, [str(data), "--recipe", str(recipe), "-o", str(output)], catch_exceptions=False)
    assert "Neighbours: " in run.stderr
    again = pd.read_csv(output)
    pd.testing.assert_frame_equal(in_app[list(again)], again)
    assert again.query("decided_by == 'manual'")["label"].value_counts().to_dict() == named
    marked, by_authors = again["state:Cycling"] == "yes", anndata.read_h5ad(data).obs["label"].str.contains("cycle")
    assert marked[by_authors.to_numpy()].mean() > 0.5 > 4 * marked[~by_authors.to_numpy()].mean()

    assert focus.n_obs == whole[cd8]
    inside = in_app.set_index("cell").loc[focus.obs_names]
    assert list(focus.obs["roshi"]) == list(inside["label"])
    assert [np.isfinite(points).all() for name, points in focus.obsm.items() if "umap" in name] == [True]
