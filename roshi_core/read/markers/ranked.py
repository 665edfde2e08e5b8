"""Results of differential expression, from Seurat, presto or scanpy: each group's up-regulated genes, best first."""

import re

import pandas as pd

from roshi_core.read.markers.columns import HEADINGS, find_columns
from roshi_core.read.markers.lists import MarkerFile, MarkerList
from roshi_core.read.tables.small_tables import Rows, has_row_numbers
from roshi_core.read.tables.text_fields import as_numbers
from roshi_core.support.errors import InputError
from roshi_core.support.words import few

MAX_ADJUSTED_P = 0.05
_HEADINGS = {
    "type": tuple(heading for heading in HEADINGS["type"] if heading != "name"),
    "gene": HEADINGS["gene"],
    "change": ("avglog2fc", "avglogfc", "logfoldchange", "log2foldchange", "log2fc", "logfc", "avgdiff"),
    "score": ("score", "auc", "myauc"),
    "p": ("pval", "pvalue"),
    "adjusted": ("pvaladj", "pvalsadj", "padj", "adjustedp", "fdr"),
}
# scanpy's results side by side: 0_names, 0_scores ..., or with the first letter only.
_WIDE = re.compile(r"(.+)_(n|names|l|logfoldchanges|s|scores|p|pvals|pvals_adj)", re.IGNORECASE)
_WIDE_ROLES = {"n": "gene", "l": "change", "s": "score", "p": "p"}


def read_ranked(rows: Rows, title: str) -> MarkerFile | None:
    """None unless the table has fold changes, or scores beside p-values."""
    for start, header in enumerate(rows[:30]):
        table = _side_by_side(header, rows[start + 1 :]) if _wide_groups(header) else _long(header, rows[start + 1 :])
        if table is not None:
            break
    else:
        return None
    notes: tuple[str, ...] = (
        () if "type" in table else (f"The table names no groups, so its genes make one type, “{title}”.",)
    )
    table = table.assign(**{role: as_numbers(table[role]) for role in table if role not in ("type", "gene")})
    if "type" not in table:
        table["type"] = title
    groups = table["type"].unique()
    direction = table.reindex(columns=["change", "score"])
    rising = table[direction["change"].fillna(direction["score"]) > 0]
    if significance := next((role for role in ("adjusted", "p") if role in table), None):
        rising = rising[~(rising[significance] > MAX_ADJUSTED_P)]
    # P-values of good markers are often all zero, so the fold change breaks ties.
    order = [role for role in ("score", "p", "adjusted", "change") if role in table]
    rising = rising.sort_values(order, ascending=[role in ("p", "adjusted") for role in order], kind="stable")
    genes = rising[rising["gene"] != ""].groupby("type")["gene"].agg(tuple)
    if genes.empty:
        raise InputError("The table has no gene that is significantly up-regulated in any group.")
    if bare := [group for group in groups if group and group not in genes.index]:
        notes += (f"Left out, with no significantly up-regulated gene: {few(bare, 20)}.",)
    lists = tuple(MarkerList(group, genes[group]) for group in groups if group in genes.index)
    return MarkerFile("Seurat or scanpy marker table", lists, ranked=True, notes=notes)


def _long(header: list[str], body: Rows) -> pd.DataFrame | None:
    columns = find_columns(header, _HEADINGS)
    if not body or not ("change" in columns or ("score" in columns and columns.keys() & {"p", "adjusted"})):
        return None
    shift = len(body[0]) == len(header) + 1  # R writes no heading above its row names.
    columns = {role: position + shift for role, position in columns.items()}
    if "gene" not in columns and 0 in columns.values():
        raise InputError("The table has statistics but no column of genes. Call that column “gene”.")
    return _picked(body, {"gene": 0} | columns)


def _wide_groups(header: list[str]) -> dict[str, dict[str, int]]:
    groups: dict[str, dict[str, int]] = {}
    for position, heading in enumerate(header):
        if parts := _WIDE.fullmatch(heading):
            role = "adjusted" if parts[2].lower() == "pvals_adj" else _WIDE_ROLES[parts[2][0].lower()]
            groups.setdefault(parts[1], {})[role] = position
    return {group: columns for group, columns in groups.items() if "gene" in columns and len(columns) > 1}


def _side_by_side(header: list[str], body: Rows) -> pd.DataFrame:
    shift = has_row_numbers(header, body[:1])
    body = [row[shift:] for row in body]
    table = pd.concat([_picked(body, columns).assign(type=group) for group, columns in _wide_groups(header).items()])
    # With names and p-values alone, scanpy's own order is all there is to go by.
    if not {"change", "score"} & set(table):
        table["score"] = (len(body) - table.index).astype(str)
    return table.reset_index(drop=True)


def _picked(body: Rows, columns: dict[str, int]) -> pd.DataFrame:
    cells = {role: [row[at] if at < len(row) else "" for row in body] for role, at in columns.items()}
    return pd.DataFrame(cells, dtype=object)
