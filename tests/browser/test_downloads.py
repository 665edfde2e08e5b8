import zipfile

import anndata
import pandas as pd
import yaml

from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.read.recipes.recipe_file import read_recipe_file
from roshi_core.work.choose_recipe import choose_recipe
from tests.browser.driver import TIMEOUT_SECONDS, running_app, settle

KEEP_THE_RECEIPT = """() => {
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (message) {
        const copy = message.slice();
        if (new TextDecoder().decode(copy).includes("download/")) window.repeatReceipt = () => send.call(this, copy);
        send.call(this, message);
    };
}"""


def test_every_button_gives_its_file_with_the_screens_labels_and_a_file_waits_for_a_slow_browser(
    open_page, demo, tmp_path
):
    recipe = choose_recipe(demo)
    page, files = open_page("export"), {}
    page.get_by_role("button", name="scROSHI's two files").filter(visible=True).wait_for()
    for button in page.locator('[class*="st-key-download-"] button:visible').all():
        with page.expect_download(timeout=TIMEOUT_SECONDS * 1000) as download:
            button.click()
        name = download.value.suggested_filename.removeprefix("pbmc3k_")
        download.value.save_as(files.setdefault(name, tmp_path / name))

    labels = annotate_dataset(demo, recipe).table()["label"].tolist()
    assert pd.read_csv(files["labels.csv"])["label"].tolist() == labels
    assert pd.read_excel(files["labels.xlsx"])["label"].tolist() == labels
    assert anndata.read_h5ad(files["annotated.h5ad"]).obs["roshi"].tolist() == labels
    for tool in ("loupe", "cellxgene"):
        assert pd.read_csv(files[f"{tool}.csv"])["roshi"].tolist() == labels
    with zipfile.ZipFile(files["for_R.zip"]) as archive:
        assert pd.read_csv(archive.open("cells.csv"))["roshi"].tolist() == labels
    assert read_recipe_file(files["recipe.yaml"]).recipe == recipe

    first = recipe.panel.types[0]
    assert yaml.safe_load(files["panel.yaml"].read_bytes())["types"][0]["markers"] == list(first.markers)
    assert files["markers.gmt"].read_text(encoding="utf-8").splitlines()[0].split("\t")[2:] == list(first.markers)
    with zipfile.ZipFile(files["scroshi.zip"]) as archive:
        assert list(pd.read_csv(archive.open("hierarchy.tsv"), sep="\t")) == ["Major", "Subtype"]
    assert files["report.html"].read_bytes().startswith(b"<!DOCTYPE html>")

    # Streamlit's own downloads are gone after two more runs, which a busy browser can be slower than.
    page.evaluate(KEEP_THE_RECEIPT)
    with page.expect_download(timeout=TIMEOUT_SECONDS * 1000) as download:
        page.get_by_role("button", name="CSV").filter(visible=True).click()
    for _ in range(3):
        page.get_by_role("button", name="Redo").filter(visible=True).click()
        settle(page)
    assert page.request.get(download.value.url).text().count("\n") == demo.n_cells + 1

    # A receipt that comes again after its download is no error.
    page.evaluate("repeatReceipt()")
    settle(page)
    assert all("Nothing to redo" in toast for toast in page.get_by_test_id("stToast").all_inner_texts())


def test_the_app_opens_and_gives_the_recipe_when_nothing_can_be_written(open_page, demo, tmp_path):
    (tmp_path / "file").touch()
    with running_app(environment={"ROSHI_HOME": str(tmp_path / "file" / "home")}) as (url, _):
        page = open_page("export", url=url)
        with page.expect_download(timeout=TIMEOUT_SECONDS * 1000) as download:
            page.locator('[class*="st-key-download-Recipe"] button:visible').click()
        download.value.save_as(tmp_path / "recipe.yaml")
    assert read_recipe_file(tmp_path / "recipe.yaml").recipe == choose_recipe(demo)
