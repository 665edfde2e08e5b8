from urllib.parse import urlsplit

from roshi_core.support.folders import OWNER, demo_path
from roshi_core.work.saved.store import WorkStore
from tests.browser.driver import running_app, settle, visit, wait_for_job


def test_runs_that_start_together_outlive_a_refresh_and_a_row_of_disagreements_is_adopted(open_page):
    with running_app() as (url, _):  # A new server, which has imported none of their libraries yet.
        page = open_page("immune_classifier", url=url)
        page.get_by_role("button", name="Run the classifier").click()
        page.wait_for_url("**/*?work=*")
        page.goto(f"{url}/copy_number?{urlsplit(page.url).query}")  # The run goes on, and ends in its one entry.
        settle(page)
        page.get_by_role("button", name="Run the check").click()
        wait_for_job(page, "No cell has CNV")
        visit(page, "Immune classifier")
        wait_for_job(page, "cells have an immune type")
        assert not page.get_by_text("This result is stale").count()
        page.get_by_role("tab", name="Disagreements").click()
        assert [set(work.record.results) for work in WorkStore(OWNER).recent()] == [{"classifier", "copy_number"}]
        page.get_by_text("Tick rows below").wait_for()
        settle(page)
        box = page.get_by_test_id("stDataFrame").bounding_box()
        page.mouse.click(box["x"] + 16, box["y"] + 52)
        page.get_by_text("selected cells").first.wait_for()
        page.get_by_role("button", name="Take the classifier's labels").click()
        page.get_by_text("labelled by the immune classifier").wait_for()


def test_an_uploaded_reference_is_there_in_another_browser(open_page):
    page = open_page("immune_classifier")
    page.locator("input[type=file]").set_input_files(demo_path("kang_ifnb"))
    page.get_by_role("button", name="Save the reference").click()
    page.get_by_text("Saved by you").first.wait_for()
    open_page("immune_classifier").get_by_text("Saved by you").first.wait_for()
