"""Uploads have lost their folders. Where their names do not tell samples apart, this finds the files of each."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from roshi_core.read.locate import triplets
from roshi_core.read.matrix.formats.mtx import declared_shape
from roshi_core.read.tables.small_tables import read_text
from roshi_core.support.errors import InputError

_USUAL_NAME = re.compile(
    r"(?P<stem>matrix|barcodes|features|genes|outs|(sample_)?(filtered|raw)_(feature|gene)_bc_matri(x|ces)(_h5)?)"
    r"( ?\(\d+\))?(?P<ending>\..+)"
)
_ENDING = re.compile(r"(?:\.tar)?\.\w+(?:\.(?:gz|bz2|xz|zst|zip))?$", re.IGNORECASE)


@dataclass(frozen=True)
class LooseSample:
    files: tuple[Path, ...]
    """Its matrix first."""
    description: str

    def file_names(self, name: str) -> dict[Path, str]:
        """The names under which its files open as a sample called `name`."""
        if len(self.files) == 1:
            return {file: name + "".join(_ENDING.findall(file.name)) for file in self.files}
        parts = {file: found for file in self.files if (found := _USUAL_NAME.fullmatch(file.name))}
        return {file: f"{name}_{found['stem']}{found['ending']}" for file, found in parts.items()}


def loose_samples(uploads: Sequence[Path], beside: Sequence[Path] = ()) -> list[LooseSample]:
    """A matrix gets the lists of names that are as long as its sides. Among equals, the order of upload decides.

    `beside` are files that the uploads may be joined to, from which a lone sample must be told too.
    """
    usual = [file for file in uploads if _USUAL_NAME.fullmatch(file.name)]
    names = [file.name for file in {*uploads, *beside}]
    alike = [file for file in uploads if file in usual or (names.count(file.name) > 1 and not triplets.is_matrix(file))]
    matrices = list(dict.fromkeys(file for file in alike if not triplets.role(file)))
    if len(matrices) < 2 and not any(names.count(matrix.name) > 1 for matrix in matrices):
        return []
    shapes = {matrix: declared_shape(matrix) for matrix in matrices if triplets.is_matrix(matrix)}
    samples = []
    for matrix in matrices:
        if matrix not in shapes:
            samples.append(LooseSample((matrix,), f"{matrix.name}, {matrix.stat().st_size / 1e6:,.1f} MB"))
            continue
        files = [matrix]
        for side, role in enumerate(("genes", "cells")):
            length = shapes[matrix][side]
            rivals = [other for other in shapes if shapes[other][side] == length]
            fitting = [file for file in usual if triplets.role(file) == role and _lines(file) == length]
            if len(fitting) != len(rivals) and (role == "cells" or len(set(fitting)) != 1):
                raise InputError(
                    f"The matrix of {shapes[matrix][1]:,} cells still needs its own "
                    f"{'barcodes' if role == 'cells' else 'features'} file. Add all three files of each sample."
                )
            files.append(fitting[rivals.index(matrix) % len(fitting)])
        samples.append(LooseSample(tuple(files), f"{matrix.name}, {shapes[matrix][1]:,} cells"))
    return samples


def check_sample_names(names: Sequence[str]) -> None:
    """Files find each other by the words of their names."""
    words = [triplets.sample_words(Path(f"{name}_matrix.mtx".replace("/", " "))) for name in names]
    if not all(words) or len(set(words)) < len(words):
        raise InputError("Give each sample a name of its own, such as “control 1” and “treated 1”.")


@lru_cache(maxsize=1000)
def _lines(names: Path) -> int:
    return sum(bool(line.strip()) for line in read_text(names).split("\n"))
