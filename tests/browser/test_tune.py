from tests.browser.annotate_page import AnnotatePage
from tests.browser.driver import settle


def test_a_click_on_a_bar_sets_the_threshold(open_page):
    page = open_page("tune")
    strictest_bar = page.locator(".barlayer").first.locator(".trace").first.locator(".point").first
    strictest_bar.hover(force=True)
    page.locator(".hovertext").first.wait_for(state="attached")
    strictest_bar.click(force=True)
    page.get_by_text("Set the p-value threshold to 0.001").first.wait_for()
    settle(page)
    assert page.get_by_role("button", name="Reset").first.is_enabled()


def test_an_uploaded_table_is_compared_once_its_names_are_matched(open_page, demo):
    page = open_page("tune")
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


def test_a_dragged_slider_foretells_the_labelled_cells(open_page):
    page = open_page()
    thumb = AnnotatePage(page).slider("ratio").get_by_test_id("stSliderThumbValue").locator("..")
    effect, box = page.locator(".effect"), thumb.bounding_box()
    before = effect.text_content()
    thumb.hover()
    page.mouse.down()
    page.mouse.move(box["x"] - 180, box["y"], steps=4)
    foretold = effect.evaluate("line => getComputedStyle(line, '::after').content").strip('"')
    page.mouse.up()
    settle(page)
    assert before != effect.text_content() == foretold


def test_a_marker_is_made_defining_and_a_supporting_one_removed(open_page):
    page = open_page()
    screen, star = AnnotatePage(page), page.get_by_role("switch", name="CD2 defines this type")
    star.click()
    page.get_by_text("Made CD2 a defining marker of T cell").first.wait_for()
    settle(page)
    assert star.is_checked()
    assert not screen.gene_box("supporting_markers").is_visible()
    page.locator(".opener").click()
    page.locator('[data-list="supporting_markers"] .tool').first.click()
    page.get_by_text("from the supporting markers of T cell").first.wait_for()
