"""From patients and controls to the figures and the report of a paper, in Chromium."""

import json

import pandas as pd

from tests.browser.driver import downloaded, open_file, settle, visit, wait_for_job


def choose(page, label, option):
    page.locator(f".st-key-compare-{label} input").click()
    page.get_by_role("option", name=option, exact=True).click()
    settle(page)


def test_from_patients_and_controls_to_figures_and_a_report(open_page, shared, tmp_path):
    page = open_page("data")
    open_file(page, shared / "tissues" / "lupus_subsets.h5ad")
    wait_for_job(page, "1,000 cells")
    visit(page, "Compare conditions")
    choose(page, "Control", "cHD")
    wait_for_job(page, "31 samples of “cSLE” against 11 samples of “cHD”")
    page.get_by_text("tested shares differ").wait_for()
    choose(page, "Types", "Column label_major")
    shares = pd.read_csv(downloaded(page, "Proportions", tmp_path))
    assert list(shares["type"]) == ["B", "CD4 memory", "Treg"]
    assert shares["p"].between(0, 1).all()

    page.get_by_role("tab", name="Genes").click()
    wait_for_job(page, "IFI44L in each sample")
    settle(page)
    genes = pd.read_csv(downloaded(page, "Gene changes", tmp_path))
    higher = genes.query("type == 'B' and adjusted_p < 0.05 and log2_fold_change > 0")["gene"]
    assert {"IFI44L", "OAS1", "IFITM3"} <= set(higher)
    second = page.locator(".st-key-volcano .scatterlayer .trace").last.locator(".point").nth(1)
    second.hover(force=True)
    page.locator(".hovertext").first.wait_for(state="attached")
    second.click(force=True)
    page.get_by_text(f"{higher.iloc[1]} in each sample").wait_for()
    settle(page)
    table, first_gene = page.get_by_test_id("stDataFrame"), {"x": 40, "y": 50}
    table.hover(position=first_gene)
    settle(page)  # The table's canvas takes a click only on the cell that it has seen the pointer over.
    table.click(position=first_gene, delay=100)
    page.get_by_text("IFI44L in each sample").wait_for()

    visit(page, "Figures")
    page.get_by_role("button", name="PDF").wait_for()
    settle(page)
    page.get_by_role("combobox", name="Split by").click()
    page.get_by_role("option", name="condition", exact=True).click()
    page.get_by_text("Each panel shows one “condition”").wait_for()
    settle(page)
    pdf = downloaded(page, "PDF", tmp_path).read_bytes()
    assert b"/FontFile2" in pdf
    assert "cSLE (316 of 684 cells)" in downloaded(page, "SVG", tmp_path).read_text("utf-8")

    visit(page, "Export")
    report = downloaded(page, "Report", tmp_path)

    page.context.set_offline(True)
    page.goto(report.as_uri())
    pictures = page.locator("figure img").evaluate_all(
        "all => all.filter((image) => image.naturalWidth).map((image) => image.alt)"
    )
    assert pictures == ["Dot plot", "Proportions", "Volcano", "Map"]
    assert (
        "Confidence" in page.locator(".card", has=page.get_by_role("heading", name="B cell", exact=True)).inner_text()
    )
    assert all(words in page.locator("#methods").inner_text() for words in ("model-written", "propeller", "voom"))
    cells = json.loads(page.locator("#map-data").text_content())
    assert cells["shown"] == 1000
    canvas, tip = page.locator("#map"), page.locator("#tip")
    canvas.scroll_into_view_if_needed()
    box, whole = canvas.bounding_box(), canvas.screenshot()
    for step in range(1, 400):
        page.mouse.move(box["x"] + box["width"] * step / 400, box["y"] + box["height"] * (step * 0.618 % 1))
        if tip.is_visible():
            break
    assert set(tip.inner_text().split()) & set(cells["names"])
    page.get_by_role("button", name="Zoom in").click()
    assert canvas.screenshot() != whole
