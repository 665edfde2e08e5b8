"""A cache that is bounded in bytes and safe to share between browser tabs."""

import dataclasses
import threading
from collections.abc import Callable, Hashable
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache
from pydantic import BaseModel

T = TypeVar("T")
_ENTRY_BYTES = 20_000  # Counted for every entry, so that small ones cannot pile up without end.


def bytes_held(value: Any) -> int:
    """The size of the arrays in a value, looking into tuples, dicts, dataclasses, tables and sparse matrices."""
    if isinstance(value, (int, str, BaseModel)):
        return 0
    if hasattr(value, "nbytes"):
        return int(value.nbytes)
    if hasattr(value, "indptr"):
        return bytes_held((value.data, value.indices, value.indptr))
    if hasattr(value, "memory_usage"):
        return int(value.memory_usage().sum())
    if dataclasses.is_dataclass(value):
        return bytes_held(vars(value))
    if isinstance(value, dict):
        return bytes_held(tuple(value.values()))
    return sum(map(bytes_held, value)) if isinstance(value, tuple | list) else 0


def _bounded(max_bytes: int) -> LRUCache[Hashable, Any]:
    return LRUCache(max_bytes, getsizeof=lambda value: min(bytes_held(value) + _ENTRY_BYTES, max_bytes))


class Cache:
    """Keeps the most recently used results. Two threads that ask for the same key compute it once."""

    def __init__(self, max_bytes: int) -> None:
        self._max_bytes, self._values = max_bytes, _bounded(max_bytes)
        self._lock = threading.Lock()
        self._building: WeakValueDictionary[Hashable, Any] = WeakValueDictionary()

    def make_room(self, needed_bytes: int) -> None:
        """Raise the bound by the most that any work has said it needs at one time."""
        with self._lock:
            if self._max_bytes + needed_bytes > self._values.maxsize:
                earlier, self._values = self._values, _bounded(self._max_bytes + needed_bytes)
                self._values.update(earlier.popitem() for _ in range(len(earlier)))

    def clear(self) -> None:
        with self._lock:
            self._values.clear()

    def peek(self, key: Hashable) -> Any:
        """The value if it is ready, else None."""
        with self._lock:
            return self._values.get(key)

    def put(self, key: Hashable, value: Any) -> None:
        with self._lock:
            self._values[key] = value

    def get(self, key: Hashable, build: Callable[[], T]) -> T:
        """The value under `key`, built if it is not there. Callers must not change it."""
        with self._lock:
            building = self._building.setdefault(key, threading.RLock())
        with building:
            value = self.peek(key)
            if value is None:
                value = build()
                self.put(key, value)
            return value
