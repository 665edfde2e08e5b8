"""One copy of each dataset, shared by everyone who has it open."""

from collections.abc import Hashable
from pathlib import Path
from weakref import WeakValueDictionary

from roshi_core.model.dataset import Dataset, Source
from roshi_core.read.load import load_dataset
from roshi_core.read.locate.paths import input_files
from roshi_core.support.cache import Cache
from roshi_core.support.progress import Progress, silent

KEPT_BYTES = 500_000_000
"""How much closed data stays in memory, so that a refresh need not read it again. The latest dataset always does."""

_recent = Cache(KEPT_BYTES)
_in_use: WeakValueDictionary[Hashable, Dataset] = WeakValueDictionary()


def shared_dataset(source: Source, progress: Progress = silent) -> Dataset:
    """The dataset, read only if it is not in memory or its files have changed. Any thread may call this."""
    source = source.absolute()
    key = _key(source)
    dataset = _recent.get(key, lambda: _in_use.get(key) or load_dataset(source, progress))
    _in_use[key] = dataset
    return dataset


def is_current(dataset: Dataset) -> bool:
    """Whether a shared dataset's files are still as they were when it was read."""
    return _in_use.get(_key(dataset.source)) is dataset


def _key(source: Source) -> Hashable:
    return source, tuple((status.st_size, status.st_mtime_ns) for status in map(Path.stat, input_files(source)))
