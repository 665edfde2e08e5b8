"""What a browser asks for by plain requests: files to download, and the progress of work in the background.

Streamlit holds its own downloads in memory, and drops one after any two runs of any tab, which can be sooner than a
busy browser asks for it. A timed fragment could show progress, but if a busy browser meets its elements after it has
cleared the screen for another, Streamlit leaves the whole page blank.
"""

import secrets
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import quote
from weakref import WeakValueDictionary

from starlette.responses import FileResponse, JSONResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from roshi_core.support.errors import InputError
from roshi_core.support.folders import scratch_folder
from roshi_ui.support.access import server_path

KEPT_SECONDS = 3600
_files: dict[str, Callable[[], Response]] = {}
_jobs: WeakValueDictionary[str, Any] = WeakValueDictionary()


def publish(job: Any) -> str:
    """The address of its `status()`, for as long as it lives."""
    address = f"progress/{secrets.token_hex(16)}"
    _jobs[address] = job
    return address


def serve(name: str, write: Callable[[Path], object]) -> str:
    """Have the file written, and give its address, which is relative to any screen's and cannot be guessed."""
    try:
        folder = scratch_folder("download")
        path = Path(folder.name) / f"file{Path(name).suffix}"
        try:
            write(path)
        except BaseException:
            folder.cleanup()
            raise
    except OSError as error:
        raise InputError(f"“{name}” could not be written: {error.strerror or error}.") from error
    return _offer(lambda: FileResponse(path, filename=name), folder.cleanup)


def serve_from_memory(name: str, content: bytes) -> str:
    """For a small file. It needs no disk, so the recipe can be saved when the disk is full."""
    headers = {"Content-Disposition": f"attachment; filename*=utf-8''{quote(name)}"}
    return _offer(lambda: Response(content, headers=headers, media_type="application/octet-stream"), lambda: None)


def _offer(respond: Callable[[], Response], clean_up: Callable[[], None]) -> str:
    address = f"download/{secrets.token_hex(16)}"

    def expire() -> None:
        del _files[address]
        clean_up()

    _files[address] = respond
    timer = threading.Timer(KEPT_SECONDS, expire)
    timer.daemon = True
    timer.start()
    return address


def is_served(address: str) -> bool:
    return address in _files


class AddressMiddleware:
    """In front of Streamlit's routes, whose compression of a large file would hold up every tab."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        address = scope["path"].removeprefix(server_path("")) if scope["type"] == "http" else ""
        if respond := _files.get(address):
            response = respond()
        elif address.startswith("progress/"):
            response = JSONResponse(job.status() if (job := _jobs.get(address)) else {"running": False})
        else:
            return await self.app(scope, receive, send)
        response.headers["Cache-Control"] = "no-store"
        return await response(scope, receive, send)
