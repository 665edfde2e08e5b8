"""On a personal computer, let in only the account that started Roshi.

Every account can reach a loopback port. So, as in Jupyter, the address that the terminal shows holds a token, which a
browser trades for a lasting cookie.
"""

import hashlib
import html
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, RedirectResponse, Response

from roshi_core.support.atomic import replacing
from roshi_core.support.folders import user_folder

COOKIE_SECONDS = 400 * 24 * 3600  # The most that browsers allow.
ENTRANCE = "enter"
_TOKEN = secrets.token_hex(16)
"""New with each start, and never in a command line, which other accounts can read."""
_LOCKED_PAGE = Path(__file__).with_name("locked.html")


def entrance(address: str) -> str:
    """The address with the token. A screen's name may follow it."""
    return f"{address.rstrip('/')}/{ENTRANCE}/{_TOKEN}"


@contextmanager
def page_leading_to(address: str) -> Iterator[str]:
    """The address of a private file that sends a browser on. A browser is started with its address in the command."""
    # Ubuntu's browsers are snaps, which may read neither hidden folders nor the system's temporary one.
    place = Path.home() if (Path.home() / "snap").is_dir() else user_folder("cache")
    with TemporaryDirectory(prefix="roshi-start-", dir=place if os.access(place, os.W_OK) else None) as folder:
        page, link = Path(folder) / "roshi.html", html.escape(address)
        page.write_text(f'<meta http-equiv="refresh" content="0;url={link}"><a href="{link}">Open Roshi</a>', "utf-8")
        yield page.as_uri()


def is_owner(request: HTTPConnection) -> bool:
    name, secret = _cookie()
    return _same(request.cookies.get(name, ""), secret)


def answer_at_entrance(request: HTTPConnection) -> Response | None:
    """For an address with a token: the same address without it, and the cookie. None for any other address."""
    base, found, rest = request.url.path.partition(f"/{ENTRANCE}/")
    token, _, screen = rest.partition("/")
    if not found or not (_same(token, _TOKEN) or is_owner(request)):
        return None
    response = RedirectResponse(request.url.replace(path=f"{base}/{screen}"))
    response.set_cookie(*_cookie(), max_age=COOKIE_SECONDS, httponly=True, samesite="lax")
    return response


def locked_page() -> Response:
    return HTMLResponse(_LOCKED_PAGE.read_text("utf-8"), 403, {"Cache-Control": "no-store"})


def _same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(), secret.encode())


@cache
def _cookie() -> tuple[str, str]:
    """Its value is kept on disk, so that open tabs and bookmarks outlive a restart.

    Its name differs between installations, because a browser shares cookies among all ports of a host.
    """
    path, secret = user_folder("work") / "browser-secret", b""
    with suppress(OSError):
        secret = path.read_bytes()
    if not secret:
        secret = secrets.token_bytes()
        with suppress(OSError), replacing(path) as draft:  # On a full disk it lasts until Roshi stops.
            draft.touch(0o600)
            draft.write_bytes(secret)
    return f"roshi_owner_{hashlib.sha256(secret).hexdigest()[:8]}", secret.hex()
