from tests.browser.driver import settle
from tests.core.read import writers


def test_two_samples_with_cell_rangers_file_names_are_uploaded_named_described_and_filtered(open_page, tmp_path):
    from playwright.sync_api import expect

    page = open_page("data")
    for folder, cells in (("a", slice(0, 30)), ("b", slice(10, 30))):
        files = writers.write_triplet(tmp_path / folder, "", writers.COUNTS[cells], writers.CELLS[cells]).iterdir()
        page.locator("input[type=file]").first.set_input_files(sorted(files, reverse=folder == "b"))
        settle(page)
    for cells, name in ((30, "control"), (20, "treated β")):
        page.get_by_label(f", {cells} cells").fill(name)
        page.keyboard.press("Enter")
        settle(page)
    page.locator(".st-key-data-open button:visible").click()
    expect(page.get_by_role("heading", name="control + treated β")).to_be_visible()
    settle(page)

    (tmp_path / "samples.csv").write_text("sample,sex\ntreated β,f\ncontrol,m\n", "utf-8")
    page.locator("input[type=file]").last.set_input_files(tmp_path / "samples.csv")
    expect(page.get_by_text("samples.csv")).to_be_visible()
    settle(page)
    page.locator(".st-key-data-join button:visible").click()
    expect(page.get_by_text("has a row for 50 of 50 cells")).to_be_visible()
    settle(page)

    removed = int(((writers.COUNTS[[*range(30), *range(10, 30)]] > 0).sum(1) < 10).sum())
    page.get_by_role("tab", name="Quality").click()
    page.get_by_placeholder("No limit").first.fill("10")
    page.keyboard.press("Enter")
    expect(page.get_by_text(f"would remove {removed} of 50 cells")).to_be_visible()
    page.locator(".st-key-data-apply-filters button:visible").click()
    expect(page.get_by_text(f"50 cells ({removed} filtered)")).to_be_visible()
