"""Time to index a dataset's genes and match a panel: `python -m benchmarks.genes`."""

import argparse
import time
import tracemalloc
from collections.abc import Callable

import numpy as np

from roshi_core.bundled import demo_path
from roshi_core.dataset import Source
from roshi_core.genes import reference
from roshi_core.genes.index import GeneIndex
from roshi_core.io.load import load_anndata
from roshi_core.markers.builtin import builtin_panel


def seconds(work: Callable[[], object]) -> float:
    def once() -> float:
        start = time.process_time()
        work()
        return time.process_time() - start

    return min(once() for _ in range(5))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--genes", type=int, help="Use only this many of the demo's genes.")
    source = Source((demo_path(),))
    var = load_anndata(source).var[: parser.parse_args().genes]
    markers = [gene for cell_type in builtin_panel("pbmc").types for gene in cell_type.markers]

    def cold() -> GeneIndex:
        for table in vars(reference).values():
            getattr(table, "cache_clear", int)()
        genes = GeneIndex(var, lambda: np.ones(len(var)))
        genes.match(markers)
        return genes

    tracemalloc.start()
    genes = cold()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    first, again, reading = seconds(cold), seconds(lambda: genes.match(markers)), seconds(lambda: load_anndata(source))
    print(f"{len(var):,} genes, {len(markers)} markers")
    print(f"Tables, index and first match: {first:.3f} s, {first / reading:.2f} times reading the demo")
    print(f"Peak memory: {peak / 1e6:.0f} MB")
    print(f"Matching again: {again * 1e6:.0f} µs")


if __name__ == "__main__":
    main()
