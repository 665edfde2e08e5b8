"""The hooks of the server. Light to import, so that it listens while the science still loads."""

import asyncio
import gc
import logging
import sys
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, suppress
from importlib import import_module

import streamlit as st
from starlette.middleware import Middleware

from roshi_core.support.errors import InputError
from roshi_core.support.folders import remove_abandoned
from roshi_core.work.launch import is_loopback
from roshi_ui.shell.failures import is_a_fault, screen_errors
from roshi_ui.support import owner
from roshi_ui.support.access import is_open_to_others, server_path
from roshi_ui.support.addresses import AddressMiddleware
from roshi_ui.support.visitors import VisitorMiddleware

QUICK_CELLS = 20_000
"""Larger data is left to the first tab, which shows progress and can cancel."""
BROWSER_START_SECONDS = 120
MIDDLEWARE = [Middleware(VisitorMiddleware), Middleware(AddressMiddleware)]
_starting = threading.Lock()  # A tab that comes while the app is being imported would find it half made.


def draw() -> None:
    with screen_errors():
        with _starting:
            from roshi_ui.shell.navigation import run_app
        run_app()


@asynccontextmanager
async def lifespan(app: st.App) -> AsyncIterator[None]:
    logging.getLogger("streamlit.error_util").addFilter(is_a_fault)
    threading.Thread(target=_prepare_first_screen, daemon=True).start()
    url = _address() if is_open_to_others() else owner.entrance(_address())
    print(f"Roshi is running at {url}")
    if is_open_to_others():
        print("Other machines can reach it, without a password.")
    else:
        print("Open that address in any browser. Keep it to yourself: it leads to your work and files.")
    print("Press Ctrl+C to stop. Your work is saved as you go.", flush=True)
    with ExitStack() as opening:
        if not st.get_option("server.headless"):
            page = opening.enter_context(owner.page_leading_to(url))
            asyncio.get_running_loop().run_in_executor(None, webbrowser.open, page)
            asyncio.get_running_loop().call_later(BROWSER_START_SECONDS, opening.close)
        yield


def _address() -> str:
    host = st.get_option("server.address")
    if host in (None, "", "0.0.0.0", "::"):
        names = st.get_option("server.allowedHosts")
        host = next((name for name in names if not is_loopback(name) and "*" not in name), "127.0.0.1")
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    host = f"[{host}]" if ":" in host else host
    return f"{scheme}://{host}:{st.get_option('server.port')}{server_path('')}"


def _prepare_first_screen() -> None:
    """Import, compile, read and annotate while the browser is still loading the page."""
    # Each step of serving a file waits its turn behind this thread, 5 ms by default.
    sys.setswitchinterval(0.001)
    with _starting:
        gc.disable()
        try:
            import_module("roshi_ui.shell.navigation")
            import_module("roshi_ui.screens.annotate.screen")
            gc.freeze()  # Streamlit collects garbage after every run, and would walk all these modules each time.
        finally:
            gc.enable()
    from roshi_ui.state.session import first_workspace

    with suppress(InputError):  # The first tab meets it again, and shows it.
        workspace = first_workspace()
        if workspace.dataset.n_cells <= QUICK_CELLS:
            _ = workspace.annotation
    remove_abandoned()
