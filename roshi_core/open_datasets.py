"""One copy of each dataset, shared by everyone who has it open."""

from collections.abc import Hashable
from contextlib import suppress
from itertools import islice
from pathlib import Path
from weakref import WeakValueDictionary

from roshi_core.cache import Cache
from roshi_core.dataset import Dataset, Source
from roshi_core.io.load import load_dataset
from roshi_core.io.triplets import is_matrix, neighbours_read, role
from roshi_core.progress import Progress, silent

KEPT_BYTES = 500_000_000
"""How much closed data stays in memory, so that a refresh need not read it again. The latest dataset always does."""
MAX_FILES_LISTED = 5_000

_recent = Cache(KEPT_BYTES)
_in_use: WeakValueDictionary[Hashable, Dataset] = WeakValueDictionary()


def shared_dataset(source: Source, progress: Progress = silent) -> Dataset:
    """The dataset, read only if it is not in memory or its files have changed. Any thread may call this."""
    metadata = source.metadata.absolute() if source.metadata else None
    source = Source(tuple(path.absolute() for path in source.paths), source.options, metadata)
    key = _key(source)
    dataset = _recent.get(key, lambda: _in_use.get(key) or load_dataset(source, progress))
    _in_use[key] = dataset
    return dataset


def is_current(dataset: Dataset) -> bool:
    """Whether a shared dataset's files are still as they were when it was read."""
    return _in_use.get(_key(dataset.source)) is dataset


def _key(source: Source) -> Hashable:
    return source, tuple((status.st_size, status.st_mtime_ns) for status in map(Path.stat, input_files(source)))


def input_files(source: Source) -> list[Path]:
    """The files that reading the source may touch. Those that cannot be listed are left for the reader to report."""
    files = []
    for path in filter(None, (*source.paths, source.metadata)):
        with suppress(OSError):
            around = sorted(islice(path.rglob("*"), MAX_FILES_LISTED)) if path.is_dir() else neighbours_read(path)
            if any(map(is_matrix, around)):  # Other files beside a matrix, such as earlier results, are no input.
                around = [file for file in around if is_matrix(file) or role(file)]
            elif not path.is_dir():
                around = []
            files += [file for file in (path, *around) if file.is_file()]
    return files
