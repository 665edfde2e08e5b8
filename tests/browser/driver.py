"""Start the app and drive it in Chromium. The benchmarks use this too."""

import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path

from roshi_core.support.folders import APP_FOLDER
from roshi_ui.shell.steps import SCREENS

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
TIMEOUT_SECONDS = 180
"""For real work: a start, a run of the script, a job in the background."""


@contextmanager
def running_app(script=APP_FOLDER / "app.py", environment=None, port=0, data=None):
    """A server on a loopback port, by default a free one. Yields its address and its process.

    The address holds the token that lets a browser in. `/export` or any other screen may follow it.
    """
    if not port:
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
    command = [sys.executable, "-m", "streamlit", "run", str(script), f"--server.port={port}", "--server.headless=true"]
    if data:
        roshi = [sys.executable, "-c", "from roshi_core.cli import main; main()"]
        command = [*roshi, "app", str(data), f"--port={port}", "--headless"]
    environment = {**os.environ, "PYTHONPATH": str(APP_FOLDER), **(environment or {})}
    with tempfile.NamedTemporaryFile() as terminal:
        process = subprocess.Popen(command, cwd=APP_FOLDER, env=environment, stdout=terminal)
        try:
            yield address_of(process, port, Path(terminal.name), TIMEOUT_SECONDS * (5 if data else 1)), process
        finally:
            process.kill()
            process.wait()


def address_of(process, port, terminal, patience=TIMEOUT_SECONDS):
    """Once the server answers: the address that it has printed into the file `terminal`, with its token."""
    deadline = time.monotonic() + patience
    while not _answers(port):
        if process.poll() is not None or time.monotonic() > deadline:
            raise RuntimeError("The app did not start.")
        time.sleep(0.02)
    printed = re.search(r"running at (\S+)", terminal.read_text("utf-8"))
    return printed[1].rstrip("/") if printed else f"http://127.0.0.1:{port}"


def _answers(port):
    with closing(HTTPConnection("127.0.0.1", port, timeout=TIMEOUT_SECONDS)) as connection, suppress(OSError):
        connection.request("GET", "/_stcore/health")
        return bool(connection.getresponse())
    return False


def launch(playwright):
    """Without what nobody sees and costs most: a graphics card in software, and the pages behind the address bar."""
    unseen = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI"
    # This list takes the place of Playwright's, whose features that use the network must stay off.
    online = "HttpsUpgrades,MediaRouter,OptimizationHints,NetworkTimeServiceQuerying,PreconnectToSearch,AimEnabled"
    options = ["--disable-gpu", "--disable-software-rasterizer", f"--disable-features={unseen},{online}"]
    return playwright.chromium.launch(executable_path=CHROMIUM, args=options)


def visit(page, title):
    """Go to a screen by its links: that of its step in the header, and then its own."""
    step = next(screen.step for screen in SCREENS if screen.title == title)
    page.get_by_test_id("stTopNavLink").filter(has_text=step, visible=True).click()
    settle(page)
    if page.title() != f"{title} · Roshi":
        page.locator(".st-key-roshi-title").get_by_role("link", name=title).click()
        settle(page)


def click(page, name):
    """The first button with these words."""
    page.get_by_role("button", name=name).filter(visible=True).first.click()
    settle(page)


def open_file(page, path):
    """On the screen Open data, by its path."""
    box = page.get_by_role("textbox", name="Or a path on this computer").first
    box.fill(str(path))
    box.press("Enter")
    settle(page)
    page.locator(".st-key-data-open button:visible").click()


def downloaded(page, name, folder):
    """The file that the button with these words gives."""
    with page.expect_download(timeout=TIMEOUT_SECONDS * 1000) as download:
        page.locator('[class*="st-key-download-"] button:visible').filter(has_text=name).first.click()
    download.value.save_as(path := folder / download.value.suggested_filename)
    settle(page)
    return path


def wait_for_job(page, text):
    """Wait for the words that work in the background leads to, which may first have to compile its libraries."""
    page.get_by_text(text).first.wait_for(timeout=TIMEOUT_SECONDS * 1000)


def settle(page, patience=TIMEOUT_SECONDS):
    """Wait until the app has been idle for a moment, and fail if it shows a fault."""
    text = page.wait_for_function(
        """() => new Promise((resolve) => {
            const idle = '[data-test-script-state="notRunning"] [data-testid="stElementContainer"]';
            let quiet = 0;
            const timer = setInterval(() => {
                quiet = document.querySelector(idle) ? quiet + 1 : 0;
                if (quiet < 6) return;
                clearInterval(timer);
                const faults = [...document.querySelectorAll('[data-testid="stException"]')];
                resolve([document.body.innerText, ...faults.map((fault) => `unexpected error: ${fault.innerText}`)]);
            }, 40);
        })""",
        timeout=patience * 1000,
    ).json_value()
    assert not [part for part in text if "unexpected error" in part]
