"""Paths as people paste them, kept inside one folder when the app serves other machines."""

import os
from pathlib import Path

from roshi_core.read.locate.triplets import neighbours_read
from roshi_core.support.errors import InputError
from roshi_core.support.folders import user_folder


def typed_path(text: str, root: Path | None = None) -> Path:
    """The existing file or folder that `text` names. With a `root`, all that reading it touches lies inside that."""
    text = text.strip().strip("\"'")  # "Copy as path" adds the quotes.
    try:
        # Not resolved: the name of a link says which files belong together, and that of its target may not.
        path = Path(os.path.abspath(Path(text).expanduser() if root is None else root / text))  # noqa: PTH100
        if root is not None and not _stays_inside(path, root):
            raise InputError(
                f"“{text}” leads outside the folder that this server shares. Give a path inside it, or upload the file."
            )
        if not (path.is_file() or path.is_dir()):
            raise InputError(f"There is no file or folder “{text}”. Check the path.")
    except InputError:
        raise
    except (OSError, RuntimeError, ValueError) as error:
        raise InputError(f"“{text}” is not a path that can be read. Check the path and its permissions.") from error
    return path


def _stays_inside(path: Path, root: Path) -> bool:
    # Judged by its text first, so that a network path is never looked up.
    if not (path.is_relative_to(root.absolute()) or path.is_relative_to(root.resolve())):
        return False
    root = root.resolve()
    private = user_folder("work").resolve()  # Other people's uploads, which the shared folder may happen to hold.
    if not path.resolve().is_relative_to(root):
        return False
    waiting, seen = [path, *neighbours_read(path)], set()
    while waiting:
        target = waiting.pop().resolve()
        if not target.is_relative_to(root) or target.is_relative_to(private):
            return False
        if target.is_dir() and target not in seen:
            seen.add(target)
            waiting.extend(target.iterdir())
    return True
