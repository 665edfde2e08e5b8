"""UMAP by umap-learn, in a process of its own.

umap-learn compiles for a minute on a new computer and cannot be interrupted, and its parallel kernels abort a process
in which two threads call them. Run as a script, this file is that process, and imports nothing of Roshi's.
"""

import os
import re
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

STARTING = "Starting umap-learn. Its first run on a computer takes about a minute"
_POLL_SECONDS = 0.2


def run_umap(
    points: np.ndarray,
    found: np.ndarray,
    distances: np.ndarray,
    min_dist: float,
    seed: int,
    progress: Callable[[float, str], None],
) -> np.ndarray:
    """Points by 2, from each point's nearest others. An exception from `progress` ends the process."""
    with TemporaryDirectory(prefix="roshi-umap-", ignore_cleanup_errors=True) as name:
        folder = Path(name)
        found, distances = np.c_[np.arange(len(points)), found], np.pad(distances, ((0, 0), (1, 0)))
        np.savez(
            folder / "input", points=points, found=found, distances=distances, min_dist=min_dist, seed=seed % 2**32
        )
        with (
            (folder / "log").open("wb") as log,
            subprocess.Popen([sys.executable, "-P", __file__, name], stdin=subprocess.PIPE, stderr=log) as process,
        ):
            try:
                while process.returncode is None:
                    percents = re.findall(rb"(\d+)% of the epochs", (folder / "log").read_bytes())
                    progress(*((int(percents[-1]) / 100, "Drawing the UMAP") if percents else (0, STARTING)))
                    with suppress(subprocess.TimeoutExpired):
                        process.wait(_POLL_SECONDS)
            finally:
                process.kill()
        if process.returncode:
            raise RuntimeError(f"umap-learn stopped:\n{(folder / 'log').read_text('utf-8', 'replace')[-2000:]}")
        return np.load(folder / "map.npy")


def _end_with_parent() -> None:
    """The pipe closes when Roshi ends, even if it is killed."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def _main(folder: Path) -> None:
    from umap import UMAP

    threading.Thread(target=_end_with_parent, daemon=True).start()
    given = np.load(folder / "input.npz")
    model = UMAP(
        n_neighbors=given["found"].shape[1],
        min_dist=float(given["min_dist"]),
        precomputed_knn=(given["found"], given["distances"]),
        random_state=int(given["seed"]),
        compatibility_layout=True,
        tqdm_kwds={"disable": False, "bar_format": "{percentage:.0f}% of the epochs"},
    )
    np.save(folder / "map", model.fit_transform(given["points"]))


if __name__ == "__main__":
    _main(Path(sys.argv[1]))
