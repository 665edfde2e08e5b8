"""A reference: a sample of labelled cells, with each label's place on the immune tree."""

import hashlib
import json
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import astuple, dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd
import scipy.sparse as sp

from roshi_core.methods.immclassifier.expression import Expression
from roshi_core.methods.immclassifier.labels import Meaning, meaning_of
from roshi_core.methods.immclassifier.tree import NAMES, SPECIALISED, path, targets
from roshi_core.model.dataset import Dataset
from roshi_core.support.atomic import replacing
from roshi_core.support.errors import InputError

CELLS_PER_TYPE = 500
MAX_TYPES = 100
MAX_LABELS = 2000
TERM_COLUMN = "cell_type_ontology_term_id"
SUFFIX = ".npz"
VERSION = 1


@dataclass(frozen=True)
class ReferenceType:
    label: str
    node: str
    term: str = ""


@dataclass(frozen=True, eq=False)
class Reference:
    name: str
    types: tuple[ReferenceType, ...]
    codes: np.ndarray
    """Per cell: the position of its type."""
    genes: pd.Index
    """Human symbols in upper case."""
    values: sp.csr_matrix
    """Cells by genes, on a linear scale."""
    totals: np.ndarray

    @cached_property
    def nodes(self) -> np.ndarray:
        """Each type's position on the tree."""
        return np.array([NAMES.index(kind.node) for kind in self.types])

    @cached_property
    def targets(self) -> np.ndarray:
        """Types by nodes: what each label says about each node.

        Who labels some cells “Treg” and others “CD4 T” has picked out the Tregs, so the others are none.
        """
        bits = np.array([targets(kind.node, kind.term) for kind in self.types])
        for special in {kind.node for kind in self.types} & SPECIALISED:
            bits[[kind.node in path(special)[:-1] for kind in self.types], NAMES.index(special)] = 0
        return bits

    @cached_property
    def fingerprint(self) -> str:
        digest = hashlib.sha256(repr((self.types, self.genes.tolist())).encode())
        for array in (self.codes, self.values.indptr, self.values.indices, self.values.data, self.totals):
            digest.update(np.ascontiguousarray(array).data)
        return digest.hexdigest()

    def save(self, file: Path) -> None:
        values = self.values
        about = {"name": self.name, "types": [astuple(kind) for kind in self.types], "genes": self.genes.tolist()}
        arrays = {"data": values.data, "indices": values.indices, "indptr": values.indptr, "totals": self.totals}
        arrays |= {"about": np.array(json.dumps(about).encode()), "codes": self.codes}
        with replacing(file) as draft, draft.open("wb") as written:
            np.savez_compressed(written, roshi_reference_version=VERSION, **arrays)


def read_reference(file: Path) -> Reference:
    """The file holds plain arrays, so reading it never runs code."""
    try:
        with file.open("rb") as opened:
            stored = dict(np.lib.npyio.NpzFile(opened, allow_pickle=False))
        if (version := int(stored["roshi_reference_version"])) == VERSION:
            return _from_arrays(stored)
    except OSError as error:
        raise InputError(f"“{file}” could not be read: {error.strerror or error}.") from error
    except (KeyError, TypeError, ValueError, EOFError, zipfile.BadZipFile, zlib.error) as error:
        raise InputError(f"“{file.name}” is not a reference saved by Roshi, or is damaged. Make it again.") from error
    raise InputError(f"“{file.name}” is a reference of version {version}; this Roshi reads {VERSION}. Update it.")


def _from_arrays(stored: dict[str, np.ndarray]) -> Reference:
    about, codes, totals = json.loads(stored["about"].item()), stored["codes"], stored["totals"]
    types, shape = tuple(ReferenceType(*map(str, entry)) for entry in about["types"]), (len(codes), len(about["genes"]))
    values = sp.csr_matrix((stored["data"], stored["indices"], stored["indptr"]), shape, np.float32)
    values.check_format()
    is_whole = np.array_equal(np.unique(codes), np.arange(len(types))) and totals.shape == codes.shape
    if not is_whole or any(kind.node not in NAMES for kind in types):
        raise ValueError("Its cells, types and nodes do not match.")
    return Reference(str(about["name"]), types, codes, pd.Index(about["genes"]), values, totals)


def labels_in(dataset: Dataset, column: str | None) -> pd.Categorical:
    """Each cell's label in a column. Without one, the names of the cells are the labels, as in a sorted bulk table."""
    labels = pd.Categorical(dataset.cell_names if column is None else dataset.column(column)).remove_unused_categories()
    if len(labels.categories) > MAX_LABELS:
        raise InputError(
            f"“{dataset.name}” has {len(labels.categories):,} different labels in {column or 'its cell names'}, "
            "so these are not cell types. Choose the column that holds the types."
        )
    return labels.rename_categories(str)


def propose_meanings(dataset: Dataset, labels: pd.Categorical) -> dict[str, Meaning]:
    """For each label: from the ontology id that its cells share if the dataset has ids, or else from its words."""
    meanings = {label: meaning_of(label) for label in labels.categories}
    if TERM_COLUMN in dataset.obs:
        pairs = pd.DataFrame({"label": labels, "term": dataset.obs[TERM_COLUMN]}).dropna().drop_duplicates()
        for label, term in pairs.drop_duplicates("label", keep=False).itertuples(index=False):
            if (by_term := meaning_of(str(term))).term:
                meanings[label] = by_term
    return meanings


def make_reference(
    name: str,
    dataset: Dataset,
    labels: pd.Categorical,
    meanings: Mapping[str, Meaning],
    cells_per_type: int = CELLS_PER_TYPE,
) -> Reference:
    """Cells whose label has no place on the tree are left out, as the paper leaves out non-immune cells."""
    rng, types, chosen = np.random.default_rng(0), [], []
    for code, label in enumerate(labels.categories):
        if node := meanings[label].node:
            cells = np.flatnonzero((labels.codes == code) & (dataset.genes_per_cell > 0))
            if len(cells):
                types.append(ReferenceType(label, node, meanings[label].term))
                chosen.append(np.sort(rng.permutation(cells)[:cells_per_type]))
    if len(nodes := {kind.node for kind in types}) < 2:
        examples = ", ".join(f"“{label}”" for label in labels.categories[:5]) or "none"
        raise InputError(
            f"A reference needs at least two immune types, and “{name}” has {len(nodes)}. Its labels: {examples}"
            f"{' ...' if len(labels.categories) > 5 else ''}. Use labels that name immune types, or their Cell "
            "Ontology ids. In the app, Check › Immune classifier lets you place each label yourself."
        )
    if len(types) > MAX_TYPES:
        # Replicates of a bulk table have a name each, and mean the same.
        names = np.array([meanings[label].node or "" for label in labels.categories] + [""])[labels.codes]
        merged = pd.Categorical(names)
        return make_reference(name, dataset, merged, {n: Meaning(n or None) for n in merged.categories}, cells_per_type)
    expression = Expression.of(dataset)
    values, totals = expression.linear(np.concatenate(chosen), expression.genes)
    seen = values.getnnz(0) > 0
    codes = np.repeat(np.arange(len(types)), list(map(len, chosen)))
    return Reference(name, tuple(types), codes, expression.genes[seen], values[:, seen].sorted_indices(), totals)
