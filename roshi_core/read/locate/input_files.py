"""Which files on disk a source stands for."""

from contextlib import suppress
from itertools import islice
from pathlib import Path

from roshi_core.model.dataset import Source
from roshi_core.read.locate.triplets import is_matrix, neighbours_read, role

MAX_FILES_LISTED = 5_000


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
