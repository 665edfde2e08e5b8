from roshi_core.support.bundled import demo_path
from roshi_core.support.folders import OWNER
from roshi_core.work.saved.store import WorkStore
from tests.browser.driver import settle, wait_for_job


def test_run_then_adopt_the_classifiers_labels_for_a_row_of_disagreements(open_page):
    page = open_page("immune_classifier")
    page.get_by_role("button", name="Run the classifier").click()
    page.wait_for_url("**/*?work=*")
    page.reload()  # The run goes on, and ends in this tab and in its one entry.
    wait_for_job(page, "cells have an immune type")
    page.get_by_role("tab", name="Disagreements").click()
    assert [list(work.record.results) for work in WorkStore(OWNER).recent()] == [["classifier"]]
    page.get_by_text("Tick rows below").wait_for()
    settle(page)
    box = page.get_by_test_id("stDataFrame").bounding_box()
    page.mouse.click(box["x"] + 16, box["y"] + 52)
    page.get_by_text("selected cells").first.wait_for()
    page.get_by_role("button", name="Take the classifier's labels").click()
    page.get_by_text("Tick rows below").wait_for()
    settle(page)
    assert page.get_by_role("button", name="Undo").first.is_enabled()


def test_an_uploaded_reference_is_there_in_another_browser(open_page):
    page = open_page("immune_classifier")
    page.locator("input[type=file]").set_input_files(demo_path("kang_ifnb"))
    page.get_by_role("button", name="Save the reference").click()
    page.get_by_text("Saved by you").first.wait_for()
    open_page("immune_classifier").get_by_text("Saved by you").first.wait_for()
