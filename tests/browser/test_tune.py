from tests.browser.driver import settle


def test_a_bar_sets_the_threshold_and_an_uploaded_table_is_compared_once_its_names_are_matched(open_page, demo):
    page = open_page("tune")
    unknown = page.locator(".barlayer").first.locator(".trace").nth(3)
    strictest_bar = unknown.locator(".point").first
    strictest_bar.hover(force=True)
    page.locator(".hovertext").first.wait_for(state="attached")
    strictest_bar.click(force=True)
    page.get_by_text("Set the p-value threshold to 0.001").first.wait_for()
    settle(page)
    assert page.get_by_role("button", name="Reset").first.is_enabled()

    page.get_by_role("tab", name="Known labels").click()
    names = ["**a**" if label == "B" else "ζ" for label in demo.obs["source_label"]]
    table = "Mine\n\nBarcode;Sorted as\n" + "".join(
        f"{cell};{name}\n" for cell, name in zip(demo.cell_names, names, strict=True)
    )
    page.get_by_role("button", name="From a file").click()
    page.locator("input[type=file]").set_input_files(
        {"name": "a.csv", "mimeType": "text/csv", "buffer": table.encode()}
    )
    page.get_by_text("None of these names is matched").wait_for()
    page.keyboard.press("Escape")
    settle(page)
    box = page.get_by_test_id("stDataFrame").bounding_box()
    page.mouse.dblclick(box["x"] + box["width"] * 0.4, box["y"] + 78, delay=100)
    page.get_by_role("option", name="B cell", exact=True).click()
    page.get_by_text(f"{names.count('ζ'):,} cells are left out").wait_for()
    page.locator(".ytick").get_by_text("B cell").wait_for()
    settle(page)
