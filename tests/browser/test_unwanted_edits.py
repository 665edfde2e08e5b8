"""Refusals, double clicks and text that no Enter follows."""

import pytest

from tests.browser.annotate_page import ANY_B_CELL, AnnotatePage
from tests.browser.driver import settle

expect = pytest.importorskip("playwright.sync_api", reason="needs Playwright").expect


def double_click(page, button):
    """As slow as a person's can be: the screen has changed before the second click."""
    box = button.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        settle(page)


def test_only_the_edits_that_were_meant_are_made(open_page):
    screen = AnnotatePage(open_page())
    page, patch = screen.page, screen.anchor(ANY_B_CELL)
    chips = page.locator('[data-list="markers"] .chip')

    screen.gene_box().fill("FCG")
    screen.gene_box().blur()
    expect(screen.gene_box()).to_have_value("FCG")
    screen.gene_box().fill("ACTB")
    screen.row("B cell").get_by_title("Switch off").click()
    expect(chips.filter(has_text="ACTB")).to_have_count(1)
    expect(screen.row("B cell")).to_contain_text("off")
    settle(page)
    listed = chips.count()
    double_click(page, chips.first.get_by_role("button", name="Remove"))
    assert chips.count() == listed - 1

    screen.lasso_around(patch, 65)
    page.get_by_text("Your selection").wait_for()
    screen.type_name("unknown")
    page.keyboard.press("Enter")
    expect(page.get_by_text("cells that have no type")).to_be_visible()
    settle(page)
    expect(page.get_by_role("combobox", name="Name", exact=True)).to_have_value("unknown")
    double_click(page, page.get_by_role("button", name="Low quality"))
    screen.gene_box().press_sequentially("1d")  # The card's keys rest while text is typed.
    screen.gene_box().fill("")
    for count, undone in enumerate(("Undone: Set aside", "Undone: Removed"), 1):
        page.locator(".st-key-undo button:visible").hover()
        page.mouse.down(click_count=count)  # Undo is meant to be clicked in quick succession.
        page.mouse.up(click_count=count)
        expect(screen.changes).to_contain_text(undone)
    settle(page)

    screen.lasso_around(patch, 65)
    page.get_by_text("Your selection").wait_for()
    screen.type_name("Kupffer cell")
    page.get_by_role("checkbox", name="Only these cells").check()
    screen.press("Enter", "“Kupffer cell”")

    name = page.get_by_role("textbox", name="Name", exact=True)
    before = screen.counts()
    screen.row("Kupffer cell").dblclick()
    name.fill("t CELL")
    name.press("Enter")
    expect(page.get_by_text("already a type called “T cell”")).to_be_visible()
    expect(name).to_have_value("Kupffer cell")
    name.fill("Mine")
    name.press("Enter")
    expect(screen.changes).to_contain_text("No cell changed label · Renamed Kupffer cell to Mine")
    page.keyboard.press("Escape")
    screen.row("Mine").drag_to(screen.row("Platelet"))
    expect(screen.changes).to_contain_text("Moved Mine under Platelet")
    settle(page)
    assert screen.counts()["Platelet"] == before["Platelet"] + before["Kupffer cell"]


def test_an_edit_whose_message_is_dropped_arrives_all_the_same(open_page):
    """Streamlit drops a message that another overtakes. The tab then waited for good, with the server idle."""
    page, dropped = open_page(), []

    def relay(socket):
        server = socket.connect_to_server()
        socket.on_message(lambda sent: server.send(sent) if dropped or b"ACTB" not in sent else dropped.append(sent))

    page.route_web_socket("**/_stcore/stream*", relay)
    page.reload()
    screen = AnnotatePage(page)
    screen.add_markers("ACTB")
    expect(screen.changes).to_contain_text("Added ACTB")
    assert dropped
