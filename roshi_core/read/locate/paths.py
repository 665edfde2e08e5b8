"""Which files reading may touch, and keeping those inside one folder when the app serves other machines."""

import os
from contextlib import suppress
from itertools import islice
from pathlib import Path

from roshi_core.model.dataset import Source
from roshi_core.read.locate.triplets import is_matrix, neighbours_read, role
from roshi_core.support.errors import InputError
from roshi_core.support.folders import user_folder

MAX_FILES_LISTED = 5_000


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


def input_files(source: Source) -> list[Path]:
    """The files that reading the source may touch. Those that cannot be listed are left for the reader to report."""
    files = []
    for path in (*source.paths, *source.metadata):
        with suppress(OSError):
            around = sorted(islice(path.rglob("*"), MAX_FILES_LISTED)) if path.is_dir() else neighbours_read(path)
            if any(map(is_matrix, around)):  # Other files beside a matrix, such as earlier results, are no input.
                around = [file for file in around if is_matrix(file) or role(file)]
            elif not path.is_dir():
                around = []
            files += [file for file in (path, *around) if file.is_file()]
    return files
