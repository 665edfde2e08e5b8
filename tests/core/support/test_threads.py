import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from roshi_core.support import threads
from roshi_core.support.cache import Cache
from roshi_core.support.threads import in_blocks, in_order
from roshi_ui.state.jobs import Job

PATIENCE = 60


@pytest.fixture(autouse=True)
def two_workers(monkeypatch):
    monkeypatch.setattr(threads, "WORKERS", 2)
    monkeypatch.setattr(threads, "_POOL", ThreadPoolExecutor(1))


def test_blocks_cover_the_rows_in_order_also_when_nested():
    def inner(block):
        return sum(in_blocks(lambda part: len(range(block.start, block.stop)[part]), block.stop - block.start, 3))

    assert in_blocks(inner, 95, 10) == [10] * 9 + [5]
    assert in_blocks(inner, 0) == []
    with pytest.raises(ZeroDivisionError):
        in_blocks(lambda block: 1 / (block.start - 50), 95, 10)


def test_results_come_in_order_and_only_a_few_ahead_even_if_no_worker_is_free():
    begun, free = [], threading.Event()
    threads._POOL.submit(free.wait, PATIENCE)
    results = in_order(lambda item: begun.append(item) or 1 / (30 - item), range(40))
    assert [next(results) for _ in range(3)] == [1 / 30, 1 / 29, 1 / 28]
    free.set()
    assert len(begun) < 10
    with pytest.raises(ZeroDivisionError):
        list(results)
    assert max(begun) < 39


def test_a_value_is_built_while_every_worker_waits_for_it():
    """One tab builds a shared value in blocks, and another tab's blocks, which fill the pool, need that value."""
    cache, building, all_waiting = Cache(10**6), threading.Event(), threading.Barrier(3)

    def build():
        building.set()
        all_waiting.wait(PATIENCE)
        return sum(in_blocks(lambda block: block.start, 4, 1))

    def needs_it(block):
        all_waiting.wait(PATIENCE)
        return cache.get("totals", build)

    first = Job(lambda progress: cache.get("totals", build))
    building.wait(PATIENCE)
    second = Job(lambda progress: in_blocks(needs_it, 2, 1))
    for job in (first, second):
        job.wait(PATIENCE)
    assert (first.result, second.result) == (6, [6, 6])


def test_cancel_stops_work_that_reports_no_progress():
    done, started, cancelled = [], threading.Event(), threading.Event()

    def block(rows):
        started.set()
        cancelled.wait(PATIENCE)
        done.append(rows)

    job = Job(lambda progress: in_blocks(block, 100, 1))
    started.wait(PATIENCE)
    job.cancel()
    cancelled.set()
    job.wait(PATIENCE)
    assert 1 <= len(done) <= 2
    assert job.result is job.error is None


def test_blas_has_one_thread_until_the_last_work_that_asked_for_it_ends():
    def blas_threads():
        return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}

    with threadpool_limits(2, "blas"):
        first, second = threads.one_blas_thread(), threads.one_blas_thread()
        first.__enter__()
        with second:
            first.__exit__(None, None, None)
            assert blas_threads() == {1}
        assert threads.each_in_parallel(lambda item: (item, blas_threads()), "ab") == [("a", {1}), ("b", {1})]
        assert blas_threads() == {2}
