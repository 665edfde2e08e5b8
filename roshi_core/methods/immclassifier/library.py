"""Where references come from: built in, saved by one person, or a labelled file."""

import hashlib
from dataclasses import replace
from functools import cache, lru_cache
from itertools import chain, count
from pathlib import Path

from roshi_core.methods.immclassifier.reference import (
    SUFFIX,
    TERM_COLUMN,
    Reference,
    labels_in,
    make_reference,
    propose_meanings,
    read_reference,
)
from roshi_core.model.dataset import Dataset, Source
from roshi_core.read.load import load_dataset
from roshi_core.read.recipes.stored_work import work_in_file
from roshi_core.support.errors import InputError
from roshi_core.support.folders import folders_of

BUILTIN_FOLDER = Path(__file__).with_name("references")
BUILTIN_REFERENCES = {
    "pbmc3k": "Blood of a healthy donor (10x Genomics)",
    "kang_ifnb": "Blood, with and without interferon β (Kang et al. 2018)",
    "wu_tcells": "T cells of tumours, nearby tissue and blood (Wu et al. 2020)",
}
MAX_BULK_SAMPLES = 500


@cache
def builtin_reference(name: str) -> Reference:
    return read_reference(BUILTIN_FOLDER / f"{name}{SUFFIX}")


def load_reference(path: Path, column: str | None = None) -> Reference:
    """A built-in reference by name, a saved one, or any labelled dataset that Roshi reads."""
    if str(path) in BUILTIN_REFERENCES and not path.exists():
        return builtin_reference(str(path))
    if path.suffix.lower() == SUFFIX:
        return read_reference(path)
    if column is None and (work := work_in_file(path)):
        column = f"{work.key}_ontology_id"
    return reference_from(load_dataset(Source((path,))), column)


def reference_from(dataset: Dataset, column: str | None = None) -> Reference:
    """Without `column`, labels are ontology ids or, in a small table with no columns about cells, sample names."""
    if column is None and not (dataset.obs.columns.empty and dataset.n_cells <= MAX_BULK_SAMPLES):
        column = TERM_COLUMN
        if column not in dataset.obs:
            raise InputError(
                f"The reference “{dataset.name}” has no column “{column}”. Name the column that holds its labels with "
                f"--reference-column. Its columns are: {', '.join(map(str, dataset.obs.columns)) or 'none'}."
            )
    labels = labels_in(dataset, column)
    return make_reference(dataset.name, dataset, labels, propose_meanings(dataset, labels))


class SavedReferences:
    """One person's references."""

    def __init__(self, person: str) -> None:
        self._folders = folders_of(person, "references")

    def all(self) -> tuple[dict[str, Reference], list[str]]:
        """The references by name, oldest first, and a message for each file that cannot be read."""
        found, problems = self._read()
        return {name: reference for name, (_, reference) in found.items()}, problems

    def _read(self) -> tuple[dict[str, tuple[Path, Reference]], list[str]]:
        found: dict[str, tuple[Path, Reference]] = {}
        problems = []
        paths = (path for folder in self._folders for path in folder.glob(f"[!.]*{SUFFIX}"))
        for path in sorted(paths, key=lambda path: path.stat().st_mtime_ns):
            try:
                reference = _read_once(path, path.stat().st_mtime_ns)
            except InputError as error:
                problems.append(str(error))
                continue
            # Two browsers of one person may each have saved a reference of this name.
            numbered = (f"{reference.name} ({number})" for number in count(2))
            name = next(name for name in chain([reference.name], numbered) if name not in found)
            found[name] = path, reference if name == reference.name else replace(reference, name=name)
        return found, problems

    def save(self, reference: Reference) -> None:
        if not reference.name.strip():
            raise InputError("Give the reference a name.")
        if reference.name in BUILTIN_REFERENCES or self.path(reference.name).exists():
            raise InputError(f"There is already a reference called “{reference.name}”. Choose another name.")
        self._folders[0].mkdir(mode=0o700, exist_ok=True)
        reference.save(self.path(reference.name))

    def delete(self, name: str) -> None:
        self.path(name).unlink(missing_ok=True)

    def path(self, name: str) -> Path:
        """A new one is named by a hash, so that any name is safe on any file system."""
        if saved := self._read()[0].get(name):
            return saved[0]
        return self._folders[0] / f"{hashlib.sha256(name.encode()).hexdigest()[:24]}{SUFFIX}"


@lru_cache(maxsize=16)
def _read_once(path: Path, modified: int) -> Reference:
    return read_reference(path)
