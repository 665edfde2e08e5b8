"""Why .h5ad files are not read through `anndata.io`: the time that each way takes to the demo's tables and matrix.

Each runs in a new process, because most of the difference is in the imports, which a user waits for at every start.
"""

import sys

from benchmarks.measure import machine, report, run_command
from roshi_core.support.folders import demo_path

_OPEN = f"import h5py; root = h5py.File({str(demo_path())!r}); from roshi_core.read.matrix.formats.columns import *; "
WAYS = {
    "Roshi": _OPEN + "read_frame(root['obs']), read_frame(root['var']), read_matrix(root['X']).to_csr()",
    "anndata.io": _OPEN + "from anndata.io import read_elem; [read_elem(root[name]) for name in ('obs', 'var', 'X')]",
}


def main() -> None:
    print(machine())
    seconds = {
        way: min(run_command([sys.executable, "-c", code]).seconds for _ in range(3)) for way, code in WAYS.items()
    }
    for way, taken in seconds.items():
        print(f"{way}: {taken:.2f} s")
    sys.exit(not report("anndata.io over Roshi", seconds["anndata.io"] / seconds["Roshi"], at_least=1.3))


if __name__ == "__main__":
    main()
