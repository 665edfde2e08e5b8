"""The progress of work in the background, which its bar in the browser asks for by plain requests.

A timed fragment would do this with less code. But a busy browser can meet a fragment's elements after it has cleared
the screen for another, and Streamlit then leaves the whole page blank.
"""

import secrets
from typing import Protocol
from weakref import WeakValueDictionary

from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from roshi_ui.support.access import server_path

_PREFIX = "progress/"


class Work(Protocol):
    def status(self) -> dict[str, object]: ...


_published: WeakValueDictionary[str, Work] = WeakValueDictionary()


def publish(work: Work) -> str:
    """The address of its status while it lives, which is relative to any screen's and cannot be guessed."""
    address = _PREFIX + secrets.token_hex(16)
    _published[address] = work
    return address


class ProgressMiddleware:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self.app
        if scope["type"] == "http" and (address := scope["path"].removeprefix(server_path(""))).startswith(_PREFIX):
            status = work.status() if (work := _published.get(address)) else {"running": False}
            answer = JSONResponse(status, headers={"Cache-Control": "no-store"})
        await answer(scope, receive, send)
