"""Roshi's library: annotate single-cell RNA-seq data from marker lists, references and copy number."""

from importlib import import_module
from typing import Any

from roshi_core.support.errors import InputError

# Imported on first use, so that `roshi --help` and the app's start do not wait for them.
_PUBLIC = {
    "annotate": "roshi_core.work.annotate",
    "classify": "roshi_core.work.classify",
    "compare": "roshi_core.work.compare",
    "explain": "roshi_core.work.annotate",
    "infer_cnv": "roshi_core.work.infer_cnv",
    "plot_dots": "roshi_core.work.plots",
    "plot_heatmap": "roshi_core.work.plots",
    "plot_map": "roshi_core.work.plots",
    "plot_proportions": "roshi_core.work.plots",
    "plot_violins": "roshi_core.work.plots",
    "plot_volcano": "roshi_core.work.plots",
}
__all__ = ["InputError", *_PUBLIC]


def __getattr__(name: str) -> Any:
    if name not in _PUBLIC:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_PUBLIC[name]), name)
