"""A reader per format. To add one, write a module with a `read` like the others', and give it a line in `FORMATS`."""

import re
from contextlib import ExitStack
from importlib import import_module
from typing import NamedTuple

from roshi_core.read.matrix.inventory import Contents, Sample
from roshi_core.support.progress import Progress


class Format(NamedTuple):
    module: str
    """Imported when a file needs it, with its libraries."""
    start: bytes | None
    """A pattern for the file's first bytes, unpacked. None for a folder or an archive, which `locate` tells."""
    in_parts: bool = False
    """Whether some cells can be read without the others."""


FORMATS = {
    "hdf5": Format("hdf5", rb"(?s)(.{512})?\x89HDF", in_parts=True),
    "zarr": Format("h5ad", None, in_parts=True),
    "r": Format("r_file", rb"RD[XAB][23]\n|X\n\0|B\n[\x02\x03]|A\n[23]\n"),
    "mtx": Format("mtx", rb"(?i)[\xef\xbb\xbf\s]*%%matrixmarket"),
    "cosmx": Format("cosmx", rb'(\xef\xbb\xbf)?"?fov"?,"?cell_ID"?,'),
    "xlsx": Format("table", None),
    "table": Format("table", rb"(?s)(?!.*(\0\0|[\x01-\x08]))"),
}


def format_of(start: bytes) -> str | None:
    return next((kind for kind, form in FORMATS.items() if form.start and re.match(form.start, start)), None)


def read_contents(sample: Sample, files: ExitStack, progress: Progress) -> Contents:
    """What the reader leaves open, it leaves to `files`."""
    return import_module(f"{__name__}.{FORMATS[sample.kind].module}").read(sample, files, progress)
