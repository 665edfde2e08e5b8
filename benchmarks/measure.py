"""Time and peak memory of a piece of work, and the table in which benchmarks report their ratios."""

import multiprocessing
import os
import platform
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any
from unittest.mock import patch

import psutil
from cachetools.func import ttl_cache

GB = 1e9


@dataclass
class Measurement:
    seconds: float = 0.0
    peak_bytes: int = 0
    """The largest resident memory of the process and its children together."""
    result: Any = None
    cpu_seconds: float = 0.0
    """On all cores. Other programs disturb it less than they do `seconds`."""

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s ({self.cpu_seconds:.1f} s of CPU), {self.peak_bytes / GB:.2f} GB"


def resident_bytes(pid: int | None = None) -> int:
    """The resident memory of a process, by default this one, and all its children."""
    total = 0
    for member in _family(pid):
        with suppress(psutil.NoSuchProcess):
            total += member.memory_info().rss
    return total


@ttl_cache(ttl=1)
def _family(pid: int | None) -> list[psutil.Process]:
    """Finding children reads every process of the machine. Done for each sample, it would slow the measured work."""
    try:
        return [process := psutil.Process(pid), *process.children(recursive=True)]
    except psutil.NoSuchProcess:
        return []


@contextmanager
def measured(pid: int | None = None) -> Iterator[Measurement]:
    """Measure a `with` block, and the memory of a process during it. The figures are there once the block ends."""
    measurement, done = Measurement(), threading.Event()

    def watch() -> None:
        while True:
            measurement.peak_bytes = max(measurement.peak_bytes, resident_bytes(pid))
            if done.wait(0.05):
                return

    watcher = threading.Thread(target=watch)
    watcher.start()
    start, cpu = time.perf_counter(), time.process_time()
    try:
        yield measurement
    finally:
        measurement.seconds, measurement.cpu_seconds = time.perf_counter() - start, time.process_time() - cpu
        done.set()
        watcher.join()


@contextmanager
def empty_folder(variable: str) -> Iterator[None]:
    """Point an environment variable at a new folder, so that nothing is found in that cache."""
    with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ, {variable: folder}):
        yield


def in_new_process(work: Callable[..., Any], *arguments: Any) -> Measurement:
    """Measure a top-level function in a fresh process, so that its imports count and its memory is its own."""
    before = _cpu_of_ended_children()
    with (
        ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool,
        measured(pool.submit(os.getpid).result()) as measurement,
    ):
        measurement.result = pool.submit(work, *arguments).result()
    measurement.cpu_seconds = _cpu_of_ended_children() - before
    return measurement


def run_command(command: Sequence[object]) -> Measurement:
    before = _cpu_of_ended_children()
    with subprocess.Popen([str(word) for word in command]) as process, measured(process.pid) as measurement:
        if process.wait():
            raise subprocess.CalledProcessError(process.returncode, process.args)
    measurement.cpu_seconds = _cpu_of_ended_children() - before
    return measurement


def _cpu_of_ended_children() -> float:
    return os.times().children_user + os.times().children_system


def report(what: str, value: float, *, at_least: float | None = None, at_most: float | None = None) -> bool:
    """Print a figure beside its bar, and say whether it meets it."""
    met = (at_least is None or value >= at_least) and (at_most is None or value <= at_most)
    bars = [f"{word} {bar:.3g}" for word, bar in (("at least", at_least), ("at most", at_most)) if bar is not None]
    print(f"{what}: {value:.3g}" + (f" ({', '.join(bars)}: {'met' if met else 'MISSED'})" if bars else ""), flush=True)
    return met


def machine() -> str:
    memory = psutil.virtual_memory().total / GB
    return f"{os.cpu_count()} cores, {memory:.0f} GB, {platform.system()}, Python {platform.python_version()}"
