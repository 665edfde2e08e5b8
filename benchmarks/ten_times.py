"""What ten times the cells cost `roshi annotate`: `python -m benchmarks.ten_times`."""

import os
import sys
import tempfile
from pathlib import Path

import click
import h5py

from benchmarks.data import grown
from benchmarks.measure import GB, Measurement, machine, report, run_command


def annotate(path: Path, *options: str) -> Measurement:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ROSHI_HOME"] = folder  # An empty cache, so that the neighbours are computed.
        command = Path(sys.executable).with_name("roshi")
        return run_command([command, "annotate", path, "--panel", "pbmc", "-o", Path(folder) / "labels.csv", *options])


@click.command()
@click.option("--cells", default=30_000, show_default=True, help="The smaller size.")
@click.option("--dask", is_flag=True, help="Also run the larger size in chunks, on a local cluster.")
def main(cells: int, dask: bool) -> None:
    small, large = grown(cells), grown(10 * cells)
    with h5py.File(large) as file:
        matrix_bytes = 8 * len(file["X/data"])
    print(machine())
    annotate(small)  # What is compiled once per computer is not timed.
    few, many = annotate(small), annotate(large)
    print(f"{cells:,} cells: {few}\n{10 * cells:,} cells: {many}; the sparse matrix is {matrix_bytes / GB:.2f} GB")
    if dask:
        print(f"{10 * cells:,} cells in chunks, all processes together: {annotate(large, '--dask')}")
    met = [
        report("Time for ten times the cells", many.seconds / few.seconds, at_most=12),
        report("Peak memory, GB", many.peak_bytes / GB, at_most=2.5 * matrix_bytes / GB + 1),
    ]
    raise SystemExit(not all(met))


if __name__ == "__main__":
    main()
