import shutil

import pytest

from roshi_core.support.folders import OWNER, user_folder
from tests.browser.driver import CHROMIUM, launch, running_app, settle

PATIENCE_MS = 20_000
"""For anything to show on a page. A wait for a job in the background says so itself."""


@pytest.fixture(scope="session")
def browser():
    sync_api = pytest.importorskip("playwright.sync_api", reason="needs Playwright")
    if not CHROMIUM:
        pytest.skip("needs Chromium on the PATH")
    sync_api.expect.set_options(timeout=PATIENCE_MS)
    with sync_api.sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="session")
def app_url(browser, private_folders):
    """One server for all browser tests. Each page is a new tab with its own work."""
    with running_app() as (url, _):
        yield url


@pytest.fixture
def open_page(browser, app_url):
    """`open_page("tune")` opens a screen on the demo in a new tab and waits. JavaScript errors fail the test."""
    contexts, errors = [], []
    for kind in ("work", "references"):  # All tests are one person, who would be offered the last test's work.
        shutil.rmtree(user_folder(kind) / OWNER, ignore_errors=True)

    def open_(path="", *, url=app_url, width=1440, height=900, script="", **options):
        contexts.append(browser.new_context(viewport={"width": width, "height": height}, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: errors.append(error))
        if script:
            page.add_init_script(script)
        page.goto(f"{url}/{path}")
        settle(page)
        return page

    yield open_
    for context in contexts:
        context.close()
    assert not errors
