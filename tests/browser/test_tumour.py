from urllib.parse import urlsplit

import anndata as ad
import numpy as np

from roshi_core.support.folders import demo_path
from tests.browser.driver import open_file, visit, wait_for_job


def test_the_warning_leads_to_the_check_and_its_labels_survive_undo_and_saving(open_page, tmp_path):
    cells = ad.read_h5ad(demo_path("oligodendroglioma"))
    cells.obs["sample"] = np.take(["a", "b"], np.arange(cells.n_obs) % 2)
    cells.write_h5ad(data := tmp_path / "glioma.h5ad")
    page = open_page("data", width=1280, height=800)
    open_file(page, data)
    page.wait_for_url("**/*?work=*")
    visit(page, "Annotate")
    wait_for_job(page, "cells may be malignant")
    page.get_by_role("link", name="Check copy number").click()
    page.get_by_role("button", name="Run the check").click()
    wait_for_job(page, "cells have CNV")
    button = page.get_by_role("button", name="cells as malignant")
    button.dblclick()
    page.get_by_text("labelled by the copy-number check").wait_for()
    page.get_by_role("button", name="Undo").first.click()
    button.click()
    page.get_by_text("labelled by the copy-number check").wait_for()
    visit(page, "Annotate")
    assert not page.get_by_text("cells may be malignant").count()

    # While the first tab holds the work, a second one reads it from the disk, as after a restart.
    other = open_page(f"copy_number?{urlsplit(page.url).query}")
    wait_for_job(other, "labelled by the copy-number check")
    assert not other.get_by_role("button", name="Update").count()
