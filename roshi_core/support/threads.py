"""Run kernels that release the GIL over blocks of cells.

numba's own `parallel=True` aborts the process when two browser tabs call it at once, so a plain pool does the job.
"""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from typing import TypeVar

from threadpoolctl import threadpool_limits

S = TypeVar("S")
T = TypeVar("T")

WORKERS = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
_POOL = ThreadPoolExecutor(WORKERS, thread_name_prefix="roshi")
_BLAS_LOCK, _BLAS_LIMIT, _blas_users = threading.Lock(), ExitStack(), 0

before_each_block: ContextVar[Callable[[], None]] = ContextVar("before_each_block", default=lambda: None)
"""A thread sets this to a function that raises `Cancelled`, so that even work that reports no progress stops."""


def in_blocks(work: Callable[[slice], T], rows: int, block_size: int = 8192) -> list[T]:
    """Call `work` on consecutive slices that cover `rows` rows, in parallel.

    The caller takes blocks too, and waits only for those that have begun. So it never waits for a free worker, which
    could be held up by another tab's long job, or by a lock that the caller itself holds.
    """
    starts = range(0, rows, block_size)
    waiting, check = iter(starts), before_each_block.get()
    results: dict[int, T] = {}

    def take_blocks() -> None:
        try:
            for start in waiting:
                check()
                results[start] = work(slice(start, min(start + block_size, rows)))
        finally:
            list(waiting)  # After an error, this leaves the others no more to take.

    helpers = [_POOL.submit(take_blocks) for _ in range(min(WORKERS, len(starts)) - 1)]
    try:
        take_blocks()
    finally:
        begun = [helper for helper in helpers if not helper.cancel()]
        wait(begun)
    for helper in begun:
        helper.result()
    return [results[start] for start in starts]


def each_in_parallel(work: Callable[[S], T], items: Sequence[S]) -> list[T]:
    """`work` of each item, for work that multiplies matrices. These threads take the place of BLAS's."""
    with one_blas_thread():
        return in_blocks(lambda block: work(items[block.start]), len(items), 1)


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """BLAS's threads spin while they wait for each other, so on a busy computer many small products take minutes.

    The limit belongs to the whole process, and ends with the last work that asked for it.
    """
    global _blas_users
    with _BLAS_LOCK:
        if not _blas_users:
            _BLAS_LIMIT.enter_context(threadpool_limits(1, "blas"))
        _blas_users += 1
    try:
        yield
    finally:
        with _BLAS_LOCK:
            _blas_users -= 1
            if not _blas_users:
                _BLAS_LIMIT.close()


def in_order(work: Callable[[S], T], items: Iterable[S]) -> Iterator[T]:
    """`work` of each item, done in parallel a few items ahead. As in `in_blocks`, the caller waits for no worker."""
    ahead: deque[tuple[S, Future[T]]] = deque()

    def earliest() -> T:
        before_each_block.get()()
        item, future = ahead.popleft()
        return work(item) if future.cancel() else future.result()

    try:
        for item in items:
            ahead.append((item, _POOL.submit(work, item)))
            if len(ahead) > 2 * WORKERS:
                yield earliest()
        while ahead:
            yield earliest()
    finally:
        wait([future for _, future in ahead if not future.cancel()])
