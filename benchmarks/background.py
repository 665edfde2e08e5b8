"""Long work in Chromium: how soon it offers Cancel, and how soon the server is idle after that is pressed.

python -m benchmarks.background
"""

import tempfile
import time
from collections.abc import Callable
from contextlib import suppress

import click
import psutil
from playwright.sync_api import Page, sync_playwright

from benchmarks.data import grown
from benchmarks.live_edits import open_tab
from benchmarks.measure import machine, measured, report
from tests.browser.driver import launch, running_app, settle, visit

WORKING_SECONDS, IDLE_SHARE = 1, 0.15


def press(page: Page, name: str) -> None:
    page.get_by_role("button", name=name).filter(visible=True).first.click()


def cpu_seconds(server: psutil.Process) -> float:
    seconds = sum(server.cpu_times()[:4])
    for child in server.children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            seconds += sum(child.cpu_times()[:2])
    return seconds


def start_and_cancel(page: Page, server: psutil.Process, what: str, start: Callable[[], object]) -> bool:
    with measured() as offered:
        start()
        page.get_by_role("button", name="Cancel").filter(visible=True).first.wait_for()
        page.get_by_role("progressbar").first.wait_for()
    time.sleep(WORKING_SECONDS)
    with measured() as stopped:
        press(page, "Cancel")
        share = 1.0
        while share > IDLE_SHARE:
            before = cpu_seconds(server)
            time.sleep(0.5)
            share = (cpu_seconds(server) - before) / 0.5
    settle(page)
    shown = report(f"{what}, seconds until progress and Cancel", offered.seconds, at_most=2)
    return report(f"{what}, seconds from Cancel to an idle server", stopped.seconds - 0.5, at_most=2) and shown


def align(page: Page) -> None:
    page.locator(".st-key-data-batch input").click()
    page.get_by_role("option", name="By “sample”").click()
    page.get_by_test_id("stTopNavLink").filter(has_text="Annotate", visible=True).click()


@click.command()
@click.option("--cells", default=1_000_000, show_default=True, help="With fewer, the work ends before it is cancelled.")
def main(cells: int) -> None:
    data = grown(cells, with_map=True)
    print(f"{cells:,} cells; {machine()}")
    with (
        tempfile.TemporaryDirectory() as home,
        running_app(environment={"ROSHI_HOME": home}, data=data) as (url, process),
        sync_playwright() as playwright,
    ):
        page, server, met = open_tab(launch(playwright), url).page, psutil.Process(process.pid), []
        page.set_default_timeout(60_000)
        visit(page, "Export")
        for button in ("CSV", "AnnData (.h5ad)"):
            met.append(start_and_cancel(page, server, button, lambda button=button: press(page, button)))
        visit(page, "Open data")
        page.get_by_role("tab", name="Samples and metadata").click()
        met.append(start_and_cancel(page, server, "Aligning", lambda: align(page)))
    raise SystemExit(not all(met))


if __name__ == "__main__":
    main()
