"""Files on their way to a browser. Large ones are streamed from disk.

Streamlit holds its own downloads in memory, and drops one after any two runs of any tab. A progress bar makes those
within two seconds, which is sooner than a busy browser asks for the file.
"""

import secrets
import threading
from collections.abc import Callable
from pathlib import Path
from urllib.parse import quote

from starlette.responses import FileResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from roshi_core.support.errors import InputError
from roshi_core.support.folders import scratch_folder
from roshi_ui.support.access import server_path

KEPT_SECONDS = 3600
_files: dict[str, Callable[[], Response]] = {}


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


class ServedFilesMiddleware:
    """In front of Streamlit's routes, whose compression of a large file would hold up every tab."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        found = _files.get(scope["path"].removeprefix(server_path(""))) if scope["type"] == "http" else None
        if found is None:
            return await self.app(scope, receive, send)
        (response := found()).headers["Cache-Control"] = "no-store"
        return await response(scope, receive, send)
