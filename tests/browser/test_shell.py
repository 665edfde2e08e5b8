from pathlib import Path

from tests.browser.annotate_page import AnnotatePage
from tests.browser.driver import running_app, settle, visit


def test_a_deep_link_works_each_step_leads_to_the_next_and_nothing_comes_from_outside(browser, app_url):
    with browser.new_context(viewport={"width": 1024, "height": 720}) as context:
        page, requests = context.new_page(), []
        page.on("request", lambda request: requests.append(request.url))
        page.goto(f"{app_url}/export")
        settle(page)
        assert page.title() == "Export · Roshi"
        links = page.get_by_test_id("stTopNavLink").filter(visible=True)
        steps = ["Open data", "Annotate", "Refine", "Check", "Compare", "Publish"]
        assert [text.strip() for text in links.all_inner_texts()] == steps
        visit(page, "Open data")
        for title in ("Annotate", "Markers", "Immune classifier", "Compare conditions", "Figures", "Export"):
            last, corner = links.last.bounding_box(), page.locator(".st-key-roshi-corner").bounding_box()
            assert last["x"] + last["width"] < corner["x"]
            page.get_by_role("link", name="Next:").click()
            page.wait_for_function("title => document.title === title", arg=f"{title} · Roshi")
            settle(page)
        assert "Deploy" not in page.inner_text("body")
        assert [url for url in requests if not url.startswith((app_url.split("/enter/")[0], "data:", "blob:"))] == []


def test_errors_show_as_messages_and_leave_the_screen(open_page):
    with running_app(Path(__file__).with_name("failing_app.py")) as (url, _):
        page = open_page(url=url)
        page.get_by_role("textbox").fill("typed")
        for button, message in (
            ("In the screen", "Screen refused"),
            ("In a callback", "No **a** here"),
            ("A fault", "unexpected error (KeyError)"),
        ):
            page.get_by_role("button", name=button, exact=True).click()
            page.get_by_text(message).wait_for()
            page.locator('[data-test-script-state="notRunning"]').wait_for()
            assert page.get_by_role("textbox", name="The rest of the screen").input_value() == "typed"
            assert "secret" not in page.inner_text("body")


def test_a_small_window_holds_the_whole_loop(open_page):
    page = open_page(width=1024, height=768)
    screen = AnnotatePage(page)
    screen.row("B cell").locator(".switch").click()
    screen.changes.get_by_text("Switched B cell off").wait_for()
    settle(page)
    assert page.get_by_text("Method", exact=True).first.bounding_box()["height"] < 30
    assert screen.changes.locator("div").first.evaluate("line => line.scrollHeight <= line.clientHeight + 1")
    for lowest in (".effect", ".editor"):
        box = page.locator(lowest).bounding_box()
        assert box["y"] + box["height"] <= 768
