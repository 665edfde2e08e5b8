"""What ten times the cells cost `roshi annotate`: `python -m benchmarks.ten_times`."""

import os
import sys
import tempfile
from pathlib import Path

import click
import h5py
import pandas as pd

from benchmarks.data import grown, large_recipe
from benchmarks.measure import GB, Measurement, machine, report, run_command


def annotate(path: Path, *options: str) -> Measurement:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ROSHI_HOME"] = folder  # An empty cache, so that the neighbours are computed.
        command = [Path(sys.executable).with_name("roshi"), "annotate", path, "--recipe", large_recipe()]
        run = run_command([*command, "-o", Path(folder) / "labels.csv", *options])
        run.result = pd.read_csv(Path(folder) / "labels.csv")["label"]
        return run


@click.command()
@click.option("--cells", default=30_000, show_default=True, help="The smaller size.")
@click.option("--dask", is_flag=True, help="Also run the larger size in chunks, on a local cluster.")
def main(cells: int, dask: bool) -> None:
    small, large = grown(cells, shallow=True), grown(10 * cells, shallow=True)
    with h5py.File(large) as file:
        matrix_bytes = 8 * len(file["X/data"])
    print(machine())
    annotate(small)  # What is compiled once per computer is not timed.
    few, many = annotate(small), annotate(large)
    print(f"{cells:,} cells: {few}\n{10 * cells:,} cells: {many}; the sparse matrix is {matrix_bytes / GB:.2f} GB")
    met = [
        report("Time for ten times the cells", many.seconds / few.seconds, at_most=12),
        report("Peak memory over the sparse matrix at 8 bytes a value", many.peak_bytes / matrix_bytes, at_most=0.8),
    ]
    if dask:
        print(f"{10 * cells:,} cells in chunks, all processes together: {(chunked := annotate(large, '--dask'))}")
        met.append(report("Labels as in the single run, %", 100 * (chunked.result == many.result).mean(), at_least=98))
    raise SystemExit(not all(met))


if __name__ == "__main__":
    main()
