"""Which files of cell and gene names belong to a Matrix Market file, in a folder or among loose uploads."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Literal

from roshi_core.read.matrix.formats.mtx import declared_shape
from roshi_core.read.tables.small_tables import read_text
from roshi_core.support.errors import InputError

Role = Literal["cells", "genes"]

_EXTENSIONS = re.compile(r"(\.(mtx|tsv|csv|txt|gz|bz2|xz))+$")
_MATRIX = re.compile(r"\.mtx(\.(txt|gz|bz2|xz))*$")
_ROLES: dict[Role, str] = {
    "cells": r"barcodes?|cells?(?:[_.-]?(?:names|ids|metadata))?|col(?:name)?s",
    "genes": r"features?|(?:all_)?genes?(?:[_.-]?(?:names|ids))?|row(?:name)?s",
}
_ROLE = re.compile("(?<![a-z])(?:" + "|".join(f"(?P<{r}>{words})" for r, words in _ROLES.items()) + ")(?![a-z])")
_MATRIX_WORDS = re.compile(r"(?<![a-z])(?:matrix|counts?|dge|umis?|sparse|expression)(?![a-z])")
_USUAL_NAME = re.compile(
    r"(?P<stem>matrix|barcodes|features|genes|outs|(sample_)?(filtered|raw)_(feature|gene)_bc_matri(x|ces)(_h5)?)"
    r"( ?\(\d+\))?(?P<ending>\..+)"
)
_ENDING = re.compile(r"(?:\.tar)?\.\w+(?:\.(?:gz|bz2|xz|zst|zip))?$", re.IGNORECASE)


def is_matrix(path: Path) -> bool:
    return bool(_MATRIX.search(path.name.lower()))


@lru_cache(maxsize=10_000)
def role(path: Path) -> Role | None:
    """What a text file lists, by the last word of its name that says so."""
    name = path.name.lower()
    if is_matrix(path) or not (_EXTENSIONS.search(name) or ".mtx_" in name):
        return None
    words = list(_ROLE.finditer(name.replace("quants_mat_rows", "cells").replace("quants_mat_cols", "genes")))
    return None if not words else "cells" if words[-1]["cells"] else "genes"


@lru_cache(maxsize=10_000)
def sample_words(path: Path) -> str:
    """What is left of a file's name without the words for its role."""
    name = _EXTENSIONS.sub("", path.name.lower()).replace(".mtx_", "_")
    return " ".join(re.findall(r"[^\W_]+", _MATRIX_WORDS.sub("", _ROLE.sub("", name))))


def neighbours_read(path: Path) -> list[Path]:
    """The files beside `path` that opening it may read too."""
    if not path.is_file() or not (is_matrix(path) or role(path)):
        return []
    return [file for file in sorted(path.parent.iterdir()) if is_matrix(file) or role(file)]


def matrix_of(names: Path, given: Sequence[Path]) -> Path | None:
    """The matrix whose cells or genes a file lists, if there is one among those given or beside it."""
    wanted = role(names) if names.is_file() else None
    if wanted is None:
        return None
    matrices = filter(is_matrix, (*given, *neighbours_read(names)))
    for matrix in sorted(matrices, key=lambda matrix: sample_words(matrix) != sample_words(names)):
        if _names_file(matrix, wanted, given) == names:
            return matrix
    return None


def names_file(matrix: Path, wanted: Role, given: Sequence[Path]) -> Path:
    """The file of cell or gene names. Those `given` with the matrix come before those that lie beside it."""
    if found := _names_file(matrix, wanted, given):
        return found
    example = "barcodes.tsv" if wanted == "cells" else "features.tsv (or genes.tsv)"
    raise InputError(
        f"“{matrix.name}” came without the names of its {wanted}. Give its {example} with it, "
        "under a name that starts like the matrix's."
    )


def _names_file(matrix: Path, wanted: Role, given: Sequence[Path]) -> Path | None:
    beside, sample = neighbours_read(matrix), sample_words(matrix)
    elsewhere = given if [sample_words(file) for file in given if is_matrix(file)].count(sample) == 1 else []
    pool = [file for file in (*sorted(set(given) & set(beside)), *beside, *elsewhere) if not file.name.startswith(".")]
    files = list(dict.fromkeys(file for file in pool if role(file) == wanted))
    if alike := [file for file in files if sample_words(file) == sample]:
        return min(alike, key=lambda file: bool(re.search("metadata|count|matrix|expression", file.name.lower())))
    # kallisto's cells_x_genes.total.mtx shares the lists of cells_x_genes.mtx.
    if shared := [file for file in files if file.name.startswith("cells_x_genes") and file.parent == matrix.parent]:
        return shared[0]
    # GEO often has one list of genes for all samples, or another accession number for each file.
    taken = {sample_words(file) for file in pool if is_matrix(file)}
    return files[0] if len(files) == 1 and sample_words(files[0]) not in taken else None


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
    """The samples among uploads, which have lost their folders, where their names do not tell them apart.

    A matrix gets the lists of names that are as long as its sides. Among equals, the order of upload decides.
    `beside` are files that the uploads may be joined to, from which a lone sample must be told too.
    """
    usual = [file for file in uploads if _USUAL_NAME.fullmatch(file.name)]
    names = [file.name for file in {*uploads, *beside}]
    alike = [file for file in uploads if file in usual or (names.count(file.name) > 1 and not is_matrix(file))]
    matrices = list(dict.fromkeys(file for file in alike if not role(file)))
    if len(matrices) < 2 and not any(names.count(matrix.name) > 1 for matrix in matrices):
        return []
    shapes = {matrix: declared_shape(matrix) for matrix in matrices if is_matrix(matrix)}
    samples = []
    for matrix in matrices:
        if matrix not in shapes:
            samples.append(LooseSample((matrix,), f"{matrix.name}, {matrix.stat().st_size / 1e6:,.1f} MB"))
            continue
        files = [matrix]
        for side, wanted in enumerate(("genes", "cells")):
            length = shapes[matrix][side]
            rivals = [other for other in shapes if shapes[other][side] == length]
            fitting = [file for file in usual if role(file) == wanted and _lines(file) == length]
            if len(fitting) != len(rivals) and (wanted == "cells" or len(set(fitting)) != 1):
                raise InputError(
                    f"The matrix of {shapes[matrix][1]:,} cells still needs its own "
                    f"{'barcodes' if wanted == 'cells' else 'features'} file. Add all three files of each sample."
                )
            files.append(fitting[rivals.index(matrix) % len(fitting)])
        samples.append(LooseSample(tuple(files), f"{matrix.name}, {shapes[matrix][1]:,} cells"))
    return samples


def check_sample_names(names: Sequence[str]) -> None:
    """Files find each other by the words of their names."""
    words = [sample_words(Path(f"{name}_matrix.mtx".replace("/", " "))) for name in names]
    if not all(words) or len(set(words)) < len(words):
        raise InputError("Give each sample a name of its own, such as “control 1” and “treated 1”.")


@lru_cache(maxsize=1000)
def _lines(names: Path) -> int:
    return sum(bool(line.strip()) for line in read_text(names).split("\n"))
