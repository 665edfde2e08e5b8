"""Join the samples' genes, tables and other small things, losing nothing in which they differ."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import scipy.sparse as sp

from roshi_core.knowledge.genes.index import GeneIndex
from roshi_core.read.matrix.inventory import unique_names
from roshi_core.read.samples import shared_gene_names
from roshi_core.read.tables.column_types import one_column
from roshi_core.support.imports import importing

FORMER_NAME = "name_in_input"


@dataclass(frozen=True, eq=False)
class JoinedGenes:
    table: pd.DataFrame
    """Its names are unique, or CELLxGENE would refuse the file."""
    places: dict[str, np.ndarray | None]
    """Per sample: the row of each of its genes. None if they are the table's own, in its order."""


def join_genes(tables: Mapping[str, pd.DataFrame], gene_column: str | None = None) -> JoinedGenes:
    """Samples are joined on the genes, as for the annotation, and genes are named as in the first sample."""
    first = next(iter(tables.values()))
    names, places = first.index, dict.fromkeys(tables, np.arange(len(first)))
    if not all(table.index.equals(names) for table in tables.values()):
        keys = shared_gene_names([_index(table, gene_column) for table in tables.values()])
        every = keys[0].append(keys[1:])
        by_symbol = np.mean(keys[0] == names) > 0.5
        later = keys[1:] if by_symbol else [table.index for table in list(tables.values())[1:]]
        names = names.append(later)[~every.duplicated()]
        places = {sample: every.unique().get_indexer(names) for sample, names in zip(tables, keys, strict=True)}
    names, placed = told_apart(names.astype(str)), {}
    for sample, table in tables.items():
        placed[sample] = table.set_axis(places[sample]).set_axis(unique_names(table.columns), axis="columns")
        if not np.array_equal(names[places[sample]], table.index):
            placed[sample][unique_names([FORMER_NAME], table.columns)[0]] = table.index
    in_order = np.arange(len(names))
    return JoinedGenes(
        _side_by_side(placed, len(names)).set_axis(names),
        {sample: None if np.array_equal(columns, in_order) else columns for sample, columns in places.items()},
    )


def _index(table: pd.DataFrame, gene_column: str | None) -> GeneIndex:
    return GeneIndex(table, lambda: np.ones(len(table)), gene_column=gene_column if gene_column in table else None)


def _side_by_side(tables: Mapping[str, pd.DataFrame], length: int) -> pd.DataFrame:
    """Each sample's table about genes, indexed by their places. A column on which samples differ is kept for each."""
    columns = {}
    for name in dict.fromkeys(name for table in tables.values() for name in table):
        parts = {sample: table[name] for sample, table in tables.items() if name in table}
        every = one_column(list(parts.values()))
        first = every[~every.index.duplicated()]
        if first.reindex(every.index).equals(every):
            columns[name] = first
        else:
            columns |= {f"{name}_{sample}": part for sample, part in parts.items()}
    return pd.DataFrame(columns, pd.RangeIndex(length))


def merged(by_sample: Mapping[str, Mapping[str, Any]]) -> dict[str, Any]:
    """An entry on which samples differ is kept for each, with the sample's name after its own."""
    entries = {}
    for key in dict.fromkeys(key for entries in by_sample.values() for key in entries):
        values = {sample: entries[key] for sample, entries in by_sample.items() if key in entries}
        first, *others = values.values()
        if all(_same(first, other) for other in others):
            entries[key] = first
        else:
            entries |= {f"{key}_{sample}": value for sample, value in values.items()}
    return entries


def _same(first: Any, second: Any) -> bool:
    if type(first) is not type(second) or np.shape(first) != np.shape(second):
        return False
    if isinstance(first, dict):
        return first.keys() == second.keys() and all(_same(first[key], second[key]) for key in first)
    if sp.issparse(first):
        return bool((first != second).nnz == 0)
    if isinstance(first, np.ndarray):
        return first.dtype == second.dtype and np.array_equal(first, second, equal_nan=first.dtype.kind == "f")
    return bool(first.equals(second) if hasattr(first, "equals") else first == second)


def told_apart(names: pd.Index) -> pd.Index:
    """With `-1`, `-2` ... after repeats, as scanpy has it."""
    with importing:
        from anndata.utils import make_index_unique

    return names if names.is_unique else make_index_unique(names.astype(str)).rename(names.name)
