"""Known labels, from a column or a table, and which type of the panel each of their names means."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from roshi_core.analysis.references.labels import LABEL_WORDS, NOT_TYPES
from roshi_core.analysis.workbench.clusters import as_groups, likeliest_first
from roshi_core.knowledge.label_words import words_of
from roshi_core.knowledge.labels import kinds_of, term_of
from roshi_core.knowledge.ontology import ancestors, name_of
from roshi_core.model.dataset import Dataset
from roshi_core.model.decisions import LabelTable
from roshi_core.model.labelling import Labelling, TypePath
from roshi_core.model.panel import Panel
from roshi_core.model.placement import place_label
from roshi_core.read.tables.metadata import joined_metadata
from roshi_core.support.errors import InputError

_NEOPLASTIC = "CL:0001063"


@dataclass(frozen=True)
class Proposal:
    cell_type: str | None
    reason: str
    """In words for users."""
    absent: bool = False
    """The label is a known cell type that the panel lacks, so any type given to its cells is wrong."""


def propose_mapping(
    names: Iterable[str], panel: Panel, ontology_ids: Mapping[str, str | None] | None = None
) -> dict[str, Proposal]:
    """A proposal for each name. An unclear name gets the type that is sure, which may be a broader one, or none."""
    return {name: _propose(name, panel, (ontology_ids or {}).get(name)) for name in names}


def _propose(name: str, panel: Panel, term: str | None) -> Proposal:
    if name.strip().casefold() in NOT_TYPES:
        return Proposal(None, "not a type")
    words = words_of(name)
    for found in (
        [other for other in panel.names if other.casefold() == name.strip().casefold()],
        [other for other in panel.names if words and words_of(other) == words],
    ):
        if len(found) == 1:
            return Proposal(found[0], "same name")
    given = term if term and name_of(term) else None
    term, reason = (given, "ontology id") if given else (term_of(name), "ontology name")
    place = place_label(panel, name, given)
    if place.cell_type:
        return Proposal(place.cell_type, "part of the name" if place.by_words else reason)
    if term is None:
        return Proposal(None, "no match")
    if _NEOPLASTIC in kinds_of(term):  # Such a cell may rightly have the label of the type that it resembles.
        return Proposal(None, "names no lineage")
    if any(term in ancestors(t.ontology_id) for t in panel.types if t.ontology_id):
        return Proposal(None, "too broad")
    return Proposal(None, reason, absent=True)


def label_columns(columns: Mapping[str, pd.Series]) -> dict[str, pd.Categorical]:
    """The columns that could hold labels, the likeliest first."""
    groups = {name: as_groups(columns[name]) for name in likeliest_first(columns, LABEL_WORDS)}
    return {name: labels for name, labels in groups.items() if labels is not None}


def looks_like_labels(name: str) -> bool:
    return bool(re.search("|".join(LABEL_WORDS), name, re.IGNORECASE))


def read_known_labels(path: Path, dataset: Dataset) -> LabelTable:
    """The columns of a table that could hold labels, for the cells of the dataset that it has."""
    columns = label_columns(dict(joined_metadata(path, dataset)[0].items()))
    if not columns:
        raise InputError(f"“{path.name}” has the cell names, but no column of labels. Give it a column of cell types.")
    table = pd.DataFrame(columns).dropna(how="all")
    labels = tuple((str(name), tuple(column.astype("string").fillna(""))) for name, column in table.items())
    return LabelTable(name=path.name, cells=dataset.keys_of(table.index), columns=labels)


def table_columns(table: LabelTable, dataset: Dataset) -> dict[str, pd.Categorical]:
    """A stored table's columns under their headings, with a value for each cell of the dataset."""
    rows = pd.DataFrame(dict(table.columns), dataset.find_cells(table.cells)).set_axis(table.headings, axis="columns")
    rows = rows.mask(rows == "").reindex(range(dataset.n_cells))
    return {str(heading): pd.Categorical(column) for heading, column in rows.items()}


def known_labelling(labels: pd.Categorical, mapping: Mapping[str, Proposal], panel: Panel) -> Labelling:
    """A label of a type that the panel lacks is a first-level type of its own. One without a type is left out."""

    def path_of(name: str) -> TypePath:
        meant = mapping[name]
        if meant.cell_type is not None and meant.cell_type in panel:
            return panel.path(meant.cell_type)
        return (f"{name} (not in the panel)",) if meant.absent else ()

    return Labelling.of(labels, path_of)
