"""The columns that the samples' matrices share in the export."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from roshi_core.export.h5ad.tables import side_by_side, told_apart
from roshi_core.knowledge.genes.index import GeneIndex
from roshi_core.read.matrix.inventory import unique_names
from roshi_core.read.samples import shared_gene_names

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
        side_by_side(placed, len(names)).set_axis(names),
        {sample: None if np.array_equal(columns, in_order) else columns for sample, columns in places.items()},
    )


def _index(table: pd.DataFrame, gene_column: str | None) -> GeneIndex:
    return GeneIndex(table, lambda: np.ones(len(table)), gene_column=gene_column if gene_column in table else None)
