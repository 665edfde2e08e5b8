"""Start a Dask cluster on this computer or join one, and collect its results."""

from __future__ import annotations

import importlib.metadata
import logging
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

import psutil

from roshi_core.support.errors import InputError
from roshi_core.support.progress import Progress
from roshi_core.support.threads import WORKERS

if TYPE_CHECKING:
    from distributed import Client, Future

BYTES_PER_WORKER = 4_000_000_000
SECONDS_TO_CONNECT = 15
_NO_WEB_PAGES: dict[str, list[str]] = {"distributed.scheduler.http.routes": [], "distributed.worker.http.routes": []}


@contextmanager
def connect(scheduler: str | None = None, workers: int | None = None) -> Iterator[Client]:
    """A client of the scheduler at this address, or of worker processes that live as long as the block."""
    if not (find_spec("distributed") and (scheduler or find_spec("cryptography"))):
        raise InputError('Running in chunks needs Dask. In Roshi’s folder, run: pip install ".[dask]"')
    import dask
    from distributed import Client, LocalCluster

    with ExitStack() as stack:
        if scheduler:
            yield _joined(stack, scheduler)
            return
        stack.enter_context(dask.config.set(_NO_WEB_PAGES))
        cluster = LocalCluster(
            n_workers=workers or max(1, min(WORKERS, psutil.virtual_memory().total // BYTES_PER_WORKER)),
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",  # The scheduler opens this port even with no page to serve.
            scheduler_kwargs={"dashboard": False},
            # Dask runs whatever reaches its ports, and other users of this computer can reach loopback. With
            # certificates made for this run alone, they cannot connect.
            security=True,
            local_directory=stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)),
            silence_logs=logging.CRITICAL,
        )
        yield stack.enter_context(Client(stack.enter_context(cluster), set_as_default=False))


def _joined(stack: ExitStack, address: str) -> Client:
    from distributed import Client

    try:
        client = stack.enter_context(Client(address, timeout=SECONDS_TO_CONNECT, set_as_default=False))
        client.wait_for_workers(1, timeout=SECONDS_TO_CONNECT)
        versions = client.run(importlib.metadata.version, "roshi", on_error="return").values()
    except (OSError, ValueError) as error:
        raise InputError(
            f"No Dask scheduler with a worker answers at “{address}”. Check the address, which looks like "
            "tcp://host:8786, or leave out --scheduler to run on this computer."
        ) from error
    installed = importlib.metadata.version("roshi")
    if any(version != installed for version in versions):
        raise InputError(
            f"Some workers at “{address}” lack Roshi {installed}. Install the same version on all of them."
        )
    return client


def start(client: Client, work: Callable[..., Any], *arguments: Any) -> Future:
    """Run `work` on some worker. If that worker dies, Dask runs it again on another."""
    return client.submit(work, *arguments, pure=False)


def results(client: Client, futures: Sequence[Future], progress: Progress, step: str) -> list[Any]:
    """Each future's result exactly once, in the order of the futures and not of their finishing."""
    from distributed import KilledWorker, as_completed

    progress(0, step)
    finished = {}
    try:
        for future in as_completed(futures, loop=client.loop):
            finished[future.key] = future.result()
            progress(len(finished) / len(futures), step)
    except (KilledWorker, MemoryError) as error:
        raise InputError(
            "Workers keep stopping on one chunk, most likely for lack of memory. Give a smaller --chunk-cells, or "
            "fewer --workers."
        ) from error
    return [finished[future.key] for future in futures]
