"""From the command to the annotated demo on screen, against the start of an empty Streamlit app.

python -m benchmarks.start --repeats 5
"""

import os
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import click
from playwright.sync_api import Browser, sync_playwright

from benchmarks.measure import GB, Measurement, in_new_process, machine, measured, report
from roshi_core.analysis.choose_panel import fitted_panel
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.model.dataset import Source
from roshi_core.model.recipe import Recipe
from roshi_core.read.load import load_dataset
from roshi_core.read.markers.builtin import builtin_panel
from roshi_core.support.folders import demo_path
from tests.browser.driver import TIMEOUT_SECONDS, address_of, launch

MAP_WITH_LABELS = "[data-codes]"


def time_start(browser: Browser, command: list[str], selector: str, environment: dict[str, str]) -> Measurement:
    """The page is opened as soon as the port answers, in a browser with nothing cached."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        address = probe.getsockname()
    command = [word.format(port=address[1]) for word in command]
    with browser.new_context(viewport={"width": 1440, "height": 900}) as context:
        page = context.new_page()
        with (
            tempfile.NamedTemporaryFile() as terminal,
            subprocess.Popen(command, env=os.environ | environment, stdout=terminal) as server,
        ):
            try:
                with measured(server.pid) as measurement:
                    page.goto(address_of(server, address[1], Path(terminal.name)), wait_until="commit")
                    page.locator(selector).first.wait_for(timeout=TIMEOUT_SECONDS * 1000)
            finally:
                server.kill()
    return measurement


def seconds_of_fit() -> float:
    """Reading the atlas, and fitting the panel to a demo whose neighbours are known."""
    dataset = load_dataset(Source((demo_path(),)))
    start, panel = time.perf_counter(), builtin_panel("pbmc")
    reading_the_atlas = time.perf_counter() - start
    annotate_dataset(dataset, Recipe(panel=panel))
    start = time.perf_counter()
    fitted_panel(dataset)
    return time.perf_counter() - start + reading_the_atlas


@click.command()
@click.option("--repeats", default=5)
def main(repeats: int) -> None:
    print(machine())
    commands = Path(sys.executable).parent
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        browser, script = launch(playwright), Path(scratch) / "empty.py"
        script.write_text('import streamlit as st\n\nst.write("Ready")\n')
        empty = [str(commands / "streamlit"), "run", str(script), "--server.port={port}", "--server.headless=true"]
        empty += ["--server.address=127.0.0.1", "--browser.gatherUsageStats=false", "--server.fileWatcherType=none"]
        roshi = [str(commands / "roshi"), "app", "--port={port}", "--headless"]
        runs: dict[str, list[Measurement]] = {"Empty app": [], "Very first start": [], "Later start": []}
        for repeat in range(repeats):
            fresh = {name: f"{scratch}/{name}{repeat}" for name in ("ROSHI_HOME", "NUMBA_CACHE_DIR")}
            runs["Empty app"].append(time_start(browser, empty, "text=Ready", {}))
            runs["Very first start"].append(time_start(browser, roshi, MAP_WITH_LABELS, fresh))
            runs["Later start"].append(time_start(browser, roshi, MAP_WITH_LABELS, fresh))
    seconds = {name: median(run.seconds for run in measurements) for name, measurements in runs.items()}
    for name, measurements in runs.items():
        print(f"{name}: {seconds[name]:.2f} s, {max(run.peak_bytes for run in measurements) / GB:.2f} GB")
    met = [report(f"{name} over empty app", seconds[name] / seconds["Empty app"], at_most=3) for name in list(runs)[1:]]
    fit = min(in_new_process(seconds_of_fit).result for _ in range(repeats))
    met.append(report("Seconds that choosing the panel adds", fit, at_most=1))
    raise SystemExit(not all(met))


if __name__ == "__main__":
    main()
