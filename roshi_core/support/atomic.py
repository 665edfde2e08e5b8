"""Write a file so that a reader, or the next start after a crash, finds it whole or not at all."""

import os
import re
import secrets
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from zlib import crc32

import psutil

_DRAFT = f".roshi-draft-{crc32(socket.gethostname().encode()):08x}-"
"""The writer's process id follows. On a shared disk, that means something only on this computer."""


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A path to write to, with the same extension. It takes the place of `path` if the block ends without an error."""
    _remove_dead_drafts(path.parent)
    draft = path.with_name(f"{_DRAFT}{os.getpid()}-{secrets.token_hex(4)}{''.join(path.suffixes[-2:])}")
    try:
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _remove_dead_drafts(folder: Path) -> None:
    """A process that is killed cannot remove its draft, so the next one to write there does."""
    with suppress(OSError):
        for draft in folder.glob(f"{_DRAFT}*"):
            if (writer := re.match(r"\d+", draft.name.removeprefix(_DRAFT))) and not psutil.pid_exists(int(writer[0])):
                draft.unlink()
