"""Cell Ranger's .h5 files, and those of tools that copy their layout, such as CellBender."""

from typing import Any

from roshi_core.read.matrix.formats.columns import is_group, members, read_column, sparse_rows, table_of
from roshi_core.read.matrix.inventory import Axis, Contents, Matrix

_COLUMNS = {"id": "gene_ids", "genes": "gene_ids", "feature_type": "feature_types", "genome": "genome"}


def matrix_groups(root: Any) -> dict[str, Any]:
    """One group since version 3, and one per genome before."""
    return {name: node for name, node in root.items() if is_group(node) and "barcodes" in node and "indptr" in node}


def read_tenx_h5(root: Any) -> Contents:
    groups, matrices = matrix_groups(root), []
    for name, group in groups.items():
        n_genes, n_cells = map(int, read_column(group["shape"]))
        values = sparse_rows(group, (n_cells, n_genes))
        features = members(group.get("features")) or dict(group)
        names = next(features[key] for key in ("name", "gene_names", "id", "genes") if key in features)
        columns = {column: read_column(features[key]) for key, column in _COLUMNS.items() if key in features}
        cells, genes = Axis.named(read_column(group["barcodes"])), Axis(table_of(columns, read_column(names)))
        matrices.append(Matrix("counts", values, cells, genes, owner=name if len(groups) > 1 else ""))
    return Contents("10x Genomics (.h5)", matrices)
