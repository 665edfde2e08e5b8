"""The Annotate screen in Chromium. What it shows is compared with the library's result for the same edits."""

from itertools import combinations

import pytest

from roshi_core.methods.markers.engine import annotate_dataset
from tests.browser.annotate_page import ANY_B_CELL, AnnotatePage
from tests.browser.driver import settle, visit

expect = pytest.importorskip("playwright.sync_api", reason="needs Playwright").expect


@pytest.fixture
def screen(open_page):
    return AnnotatePage(open_page())


def test_the_whole_loop(screen, demo, fitted_recipe):
    page, recipe, labellings, pictures = screen.page, fitted_recipe, [], []

    def check(words):
        """The tree counts what the library gives, and the map shows a new picture if a label changed."""
        expect(screen.changes).to_contain_text(words)
        settle(page)
        counts = annotate_dataset(demo, recipe).subtree_counts
        on = [*filter(recipe.panel.is_on, recipe.panel.names), "uncertain", "unknown"]
        shown = screen.counts()
        assert {label: shown.get(label, 0) for label in on} == {label: counts[label] for label in on}
        pictures.append(screen.canvas.evaluate("canvas => canvas.toDataURL()"))
        labellings.append(tuple(annotate_dataset(demo, recipe).table()["label"]))
        assert len(set(pictures[-2:])) >= len(set(labellings[-2:]))

    screen.lasso(0.01, 0.01, 0.5, 0.99)
    expect(screen.map.locator(".selected")).to_be_visible()
    selected = screen.map.locator(".selected").inner_text()
    screen.map.get_by_role("button", name="Zoom out").click()
    check("Every edit")
    b_cells = screen.anchor(ANY_B_CELL)

    unknown = screen.counts()["unknown"]
    screen.drag_slider("p-value", 0.3)
    expect(screen.changes).to_contain_text("p-value threshold")
    p_value = float(screen.slider("p-value").get_by_test_id("stSliderThumbValue").inner_text())
    recipe = recipe.with_thresholds(None, recipe.thresholds(None).replace(p_value=p_value))
    check("changed label")
    assert screen.counts()["unknown"] > unknown
    expect(screen.changes).to_contain_text("→ unknown")

    screen.row("B cell").click()
    expect(page.get_by_text("Markers of B cell")).to_be_visible()
    screen.add_markers("lyz; S100A8\tNOSUCHGENE")
    markers = (*recipe.panel["B cell"].markers, "lyz", "S100A8", "NOSUCHGENE")
    recipe = recipe.with_panel(recipe.panel.update("B cell", markers=markers))
    check("Added lyz, S100A8, NOSUCHGENE")
    expect(page.locator('.chip.missing[data-gene="NOSUCHGENE"]')).to_be_visible()
    expect(page.locator('.chip.found[data-gene="lyz"]')).to_contain_text("LYZ")

    page.locator(".types").evaluate("tree => tree.scrollTo(0, 0)")  # Scrolling between press and move ends a drag.
    screen.row("NK cell").drag_to(screen.row("T cell"))
    recipe = recipe.with_panel(recipe.panel.move("NK cell", "T cell"))
    check("Moved NK cell under T cell")
    expect(screen.row("NK cell")).to_have_attribute("aria-level", "2")
    screen.row("T cell").drag_to(screen.row("CD4 T cell"))
    expect(page.get_by_text("it would be a subtype of itself")).to_be_visible()

    before = recipe
    screen.row("Classical monocyte").locator(".switch").click()
    recipe = recipe.with_panel(recipe.panel.update("Classical monocyte", enabled=False))
    check("Switched Classical monocyte off")
    page.locator(".st-key-undo button:visible").click()
    recipe = before
    check("Undone: Switched Classical monocyte off")

    expect(screen.map).to_have_attribute("data-zoom", "0.625")
    assert screen.map.locator(".selected").inner_text() == selected

    page.mouse.click(*b_cells)
    expect(page.locator(".bars div").first).to_be_visible()
    cell, annotation = int(screen.map.get_attribute("data-clicked")), annotate_dataset(demo, recipe)
    label = annotation.labels[annotation.codes[cell]]
    assert demo.obs["source_label"][cell] == "B"
    expect(page.locator(".story h4")).to_have_text(label)
    expect(page.locator(".story")).to_contain_text(demo.cell_names[cell])
    expect(page.locator(".map .tip")).to_contain_text(label)
    expect(page.locator(".marker-tables")).to_contain_text(recipe.panel[label].markers[0])
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollHeight <= main.clientHeight")


def test_a_long_list_scrolls_in_its_box_and_no_edit_is_lost_in_a_quick_run_of_them(open_page, fitted_recipe):
    screen, genes = AnnotatePage(open_page(width=1280, height=720)), fitted_recipe.panel["T cell"].markers
    chips = screen.page.locator('[data-list="markers"] .chip')
    for part in (chips.first, screen.gene_box()):
        expect(part).to_be_in_viewport(ratio=1)
    assert screen.page.locator(".row .text").evaluate_all("all => all.every((n) => n.scrollWidth <= n.clientWidth)")
    expect(chips).to_have_count(len(genes))
    chips.last.scroll_into_view_if_needed()
    expect(chips.last).to_be_in_viewport(ratio=1)

    star = screen.page.get_by_role("switch", name="CD2 defines this type")
    star.click()
    expect(screen.changes).to_contain_text("Made CD2 a defining marker of T cell")
    expect(star).to_be_checked()
    screen.open_list("supporting_markers")
    screen.page.locator('[data-list="supporting_markers"] .tool').first.click()
    expect(screen.changes).to_contain_text("from the supporting markers of T cell")
    settle(screen.page)

    screen.open_list("markers")
    # All at once, so that Streamlit has only one rerun for them.
    chips.locator(".tool").evaluate_all("(buttons) => buttons.slice(1).forEach((button) => button.click())")
    expect(chips).to_have_count(1)
    settle(screen.page)
    assert chips.evaluate_all("(chips) => chips.map((chip) => chip.dataset.gene)") == [genes[0]]


def test_names_lasso_and_keyboard(screen, demo):
    page = screen.page
    boxes = [name.bounding_box() for name in screen.map.locator(".name").all()]
    assert len(boxes) >= 6
    for a, b in combinations(boxes, 2):
        apart = [a[at] + a[size] <= b[at] or b[at] + b[size] <= a[at] for at, size in (("x", "width"), ("y", "height"))]
        assert any(apart)

    def selected_after(*box, tool):
        before = screen.map.get_attribute("data-selected")
        screen.lasso(*box, tool=tool)
        expect(screen.map).not_to_have_attribute("data-selected", before)
        return int(screen.map.get_attribute("data-selected"))

    left = selected_after(0.005, 0.005, 0.45, 0.995, tool="Select cells with a lasso")
    assert 0 < left < demo.n_cells
    assert selected_after(0.4, 0.005, 0.995, 0.995, tool="Add to the selection") == demo.n_cells
    assert selected_after(0.005, 0.005, 0.45, 0.995, tool="Take from the selection") == demo.n_cells - left
    screen.canvas.press("Escape")
    expect(screen.map).to_have_attribute("data-selected", "0")

    screen.row("T cell").press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Markers of CD4 T cell", exact=True)).to_be_visible()
    page.keyboard.press("a")
    expect(screen.map.locator(".name").get_by_text(ANY_B_CELL)).to_have_count(0)
    page.keyboard.press("Space")
    expect(screen.row("CD4 T cell")).to_have_attribute("aria-checked", "false")

    screen.open_list("negative_markers")
    screen.gene_box().press_sequentially("gzm")
    screen.gene_box().press("ArrowDown")
    gene = page.locator(".suggestions").get_by_role("option", selected=True).inner_text()
    page.keyboard.press("Enter")
    assert gene.startswith("GZM")
    expect(screen.changes).to_contain_text(f"Added {gene} to the negative markers of CD4 T cell")

    page.locator(".st-key-more button:visible").click()
    expect(page.get_by_role("spinbutton", name="Fewest genes in a list")).to_have_value("5")
    page.keyboard.press("Escape")

    # The browser has dropped the coordinates by the time that it comes back.
    visit(page, "Open data")
    expect(page.locator(".tree")).to_have_count(0)
    visit(page, "Annotate")
    expect(screen.map).to_have_attribute("data-drawn", str(demo.n_cells))
    expect(page.get_by_text("Markers of CD4 T cell", exact=True)).to_be_visible()


def test_a_legend_counts_only_coloured_cells_and_a_dragged_slider_foretells_the_labelled_ones(screen, demo):
    page, legend = screen.page, screen.page.locator(".legend")

    def cells():
        return sum(int(text.strip("()").replace(",", "")) for text in legend.locator(".muted").all_inner_texts())

    screen.colour_by("Population")
    assert cells() == demo.n_cells
    assert legend.evaluate("legend => legend.scrollHeight <= legend.clientHeight")
    screen.row("B cell").press("a")
    settle(page)
    assert cells() == screen.counts()["B cell"]

    thumb = screen.slider("ratio").get_by_test_id("stSliderThumbValue").locator("..")
    effect, box = page.locator(".effect"), thumb.bounding_box()
    before = effect.text_content()
    thumb.hover()
    page.mouse.down()
    page.mouse.move(box["x"] - 180, box["y"], steps=4)
    foretold = effect.text_content()
    assert "Every edit" in screen.changes.inner_text()
    page.mouse.up()
    expect(screen.changes).to_contain_text("ratio threshold")
    settle(page)
    assert effect.text_content() == foretold
    assert foretold.startswith(f"{demo.n_cells - screen.counts()['unknown'] - screen.counts()['uncertain']:,} ")
    assert before != foretold


def test_a_double_click_renames_and_the_letters_are_no_shortcuts(screen):
    page, before = screen.page, screen.counts()
    screen.open_tab("Populations")
    screen.row("NK cell").dblclick()
    page.keyboard.type("l d")
    name = page.get_by_role("textbox", name="Name", exact=True)
    expect(name).to_be_focused()
    name.fill("Killer")
    screen.press("Enter", "Renamed NK cell to Killer")
    assert screen.counts() == {label.replace("NK cell", "Killer"): cells for label, cells in before.items()}
