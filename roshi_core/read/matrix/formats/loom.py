"""Loom: dense genes by cells, with attributes that each writer names in its own way."""

import re
from typing import Any

import pandas as pd
from numpy.lib.recfunctions import structured_to_unstructured

from roshi_core.read.matrix.formats.columns import is_group, members, read_column, table_of
from roshi_core.read.matrix.inventory import Axis, Contents, Matrix
from roshi_core.read.matrix.stored_matrix import Stored

# In order of preference, without case and punctuation.
_GENE_NAMES = ("gene", "genename", "genenames", "varnames", "genesymbol", "symbol", "features", "name", "accession")
_CELL_NAMES = ("cellid", "obsnames", "cellnames", "cellname", "barcode", "barcodes", "cell", "cells", "colnames")


def read_loom(root: Any) -> Contents:
    n_genes, n_cells = Stored(root["matrix"]).shape
    cells, genes = _axis(root, "col_attrs", _CELL_NAMES, n_cells), _axis(root, "row_attrs", _GENE_NAMES, n_genes)
    layers = {"matrix": root["matrix"]} | members(root.get("layers"))
    fitting = {name: node for name, node in layers.items() if not is_group(node) and node.shape == (n_genes, n_cells)}
    return Contents("Loom", [Matrix(name, Stored(node).T, cells, genes) for name, node in fitting.items()])


def _axis(root: Any, group: str, usual_names: tuple[str, ...], count: int) -> Axis:
    nodes = {name: node for name, node in members(root.get(group)).items() if not is_group(node)}
    table = table_of({name: read_column(node) for name, node in nodes.items()}, map(str, range(1, count + 1)))
    arrays = {name: node for name, node in nodes.items() if node.ndim == 2}
    for name, node in nodes.items():
        if node.dtype.names == ("_X", "_Y"):
            arrays[name] = structured_to_unstructured(node[...])
    plain = {re.sub("[^a-z]", "", name.lower()): name for name in table}
    named = [plain[name] for name in usual_names if name in plain]
    distinct = {name: table[name].nunique() for name in table if not pd.api.types.is_numeric_dtype(table[name])}
    varied = sorted((name for name in distinct if distinct[name] > 0.9 * count), key=lambda name: -distinct[name])
    for name in (*named, *varied)[:1]:
        table = table.set_index(table[name].astype(str).rename(None)).drop(columns=name)
    return Axis(table, arrays)
