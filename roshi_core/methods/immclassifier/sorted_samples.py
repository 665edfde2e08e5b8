"""Care for a sample of one family of cells, such as sorted CD8 T cells.

What sets it apart from the references may be its platform or its type, and nothing in it says which. Correcting for
the platform then turns CD8 cells into CD4 and NK cells.
"""

import numpy as np

from roshi_core.methods.immclassifier.tree import NAMES, path

SORTED_SHARE = 0.9
NOTE = (
    "Nearly all cells are of one family, which is hard to tell from a difference between studies. So a label stops "
    "where the marker label contradicts it."
)
_T_OR_NK = ("T cell", "NK cell", "Unconventional T")
_FAMILIES = np.array(["T or NK" if name in _T_OR_NK else path(name)[0] for name in NAMES])
_AGREES, _SILENT, _CONTRADICTS = range(3)


def is_sorted(broad: np.ndarray) -> bool:
    """`broad` is each cell's broad type, or -1."""
    sizes = np.unique(_FAMILIES[broad[broad >= 0]], return_counts=True)[1]
    return bool(sizes.max(initial=0) > SORTED_SHARE * sizes.sum())


def checked_by_markers(corrected: np.ndarray, as_given: np.ndarray, by_markers: np.ndarray) -> np.ndarray:
    """A type needs the cell's markers to agree or, where they are silent, to hold without the correction too."""
    return np.choose(_VERDICTS[by_markers], [corrected, np.minimum(corrected, as_given), np.zeros_like(corrected)])


def _verdict(marker: tuple[str, ...], node: tuple[str, ...]) -> int:
    """Markers speak down to CD4 or CD8, and only within their own lineage."""
    marker, node = marker[:3], node[:3]
    if marker[: len(node)] == node:
        return _AGREES
    silent = marker[:1] != node[:1] or node[: len(marker)] == marker or "Unconventional T" in (*marker, *node)
    return _SILENT if silent else _CONTRADICTS


_VERDICTS = np.array([[_verdict(marker, path(name)) for name in NAMES] for marker in (*map(path, NAMES), ())])
