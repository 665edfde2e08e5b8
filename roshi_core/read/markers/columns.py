"""Tables with headings for their columns: one's own, the databases', and the results of Seurat, presto or scanpy."""

import re
from collections import defaultdict
from dataclasses import replace

import pandas as pd

from roshi_core.knowledge.genes.species import Species
from roshi_core.knowledge.genes.text import split_genes
from roshi_core.read.markers.lists import MarkerFile, MarkerList
from roshi_core.read.tables.small_tables import Rows, has_row_numbers
from roshi_core.read.tables.text_fields import as_numbers
from roshi_core.support.errors import InputError
from roshi_core.support.words import few

# Headings in their `simplified` form. Where a table has several for one role, the earliest here counts.
HEADINGS = {
    "type": (
        "cellname", "subtype", "cellsubtype", "celltype", "type", "celltypename", "cluster", "clustername", "clusterid",
        "group", "population", "label", "annotation", "identity", "ident", "cell", "geneset", "set", "signature",
        "term", "source", "name",
    ),
    "gene": (
        "genesymbolmore1", "officialgenesymbol", "symbol", "genesymbol", "gene", "markergene", "positivemarker",
        "marker", "cellmarker", "genename", "genelist", "feature", "positive", "target", "geneid", "ensemblid", "name",
    ),
    "negative": ("genesymbolmore2", "negativemarker", "negativegene", "negative", "notexpressed"),
    "parent": ("parent", "parenttype", "parentcelltype", "subtypeof", "major", "majortype", "majorcelltype", "lineage"),
    "ontology": ("cellontologyid", "ontologyid", "celltypeontologytermid", "clid"),
    "tissue": ("tissueclas", "tissuetype", "tissue", "organ"),
    "species": ("specie", "speciestype", "organism"),
    "direction": ("direction", "sign", "regulation", "expression", "weight"),
}  # fmt: skip
_DATABASES = {
    "genesymbolmore1": "ScType workbook",
    "officialgenesymbol": "PanglaoDB table",
    "cellname": "CellMarker table",
}
_SPECIES: dict[Species, str] = {"human": r"\b(hs|human|homo)\b", "mouse": r"\b(mm|mouse|mus)\b"}
_AGAINST = re.compile(r"\(?[-−–][\d.,]*\)?|0|dim|neg(ative)?|down.*|low?|absent|false|no|not\b.*", re.IGNORECASE)
_NOTHING = ("na", "n/a", "none", "nan", "root")
MAX_ADJUSTED_P = 0.05
_RANKED_HEADINGS = {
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


def simplified(heading: str) -> str:
    """Without case, punctuation or plural."""
    return re.sub(r"[^a-z0-9]", "", heading.lower()).removesuffix("s")


def find_columns(header: list[str], headings: dict[str, tuple[str, ...]]) -> dict[str, int]:
    """The position of each role that the header has."""
    names, found = list(map(simplified, header)), {}
    for role, choices in headings.items():
        if choice := next((choice for choice in choices if choice in names), None):
            found[role] = names.index(choice)
    return found


def read_columns(rows: Rows) -> MarkerFile | None:
    """None unless the table has a column of types and one of genes."""
    start = next((start for start, row in enumerate(rows[:30]) if _is_header(row)), None)
    if start is None:
        return None
    header, body = rows[start], [row for row in rows[start + 1 :] if row != rows[start]]
    if has_row_numbers(header, body):
        header = ["", *header]
    names, columns = list(map(simplified, header)), find_columns(header, HEADINGS)
    if names[columns["type"]].endswith("subtype"):
        columns = find_columns(header, {"parent": ("celltype", "type")}) | columns
    if "marker" in names:
        columns["protein"] = names.index("marker")  # CellMarker gives no symbol for a name such as CD31.
    lists: list[MarkerList] = []
    for row in body:
        cells = {role: row[at] for role, at in columns.items() if at < len(row) and row[at].lower() not in _NOTHING}
        # A list typed without quotes, or across the sheet, runs on past the last heading.
        if columns["gene"] == len(header) - 1:
            cells["gene"] = ", ".join(row[columns["gene"] :])
        entry = _entry(cells)
        if not entry.name and lists:  # Merged cells: the name stands only in the first row.
            entry = replace(lists[-1], markers=entry.markers, negative_markers=entry.negative_markers)
        if entry.markers or entry.negative_markers or entry.parent:
            lists.append(entry)
    kind = next((kind for name, kind in _DATABASES.items() if name in names), "Table of types and genes")
    return MarkerFile(kind, tuple(lists), apart_by_tissue="genesymbolmore1" in names)


def _is_header(row: list[str]) -> bool:
    columns = find_columns(row, HEADINGS)
    return "type" in columns and columns.get("gene", columns["type"]) != columns["type"]


def _entry(cells: dict[str, str]) -> MarkerList:
    cell = defaultdict(str, cells)
    genes, against = split_genes(cell["gene"]) or split_genes(cell["protein"]), split_genes(cell["negative"])
    if _AGAINST.fullmatch(cell["direction"]):
        genes, against = (), genes + against
    species = tuple(species for species, words in _SPECIES.items() if re.search(words, cell["species"].lower()))
    name, parent = cell["type"] or cell["parent"], "" if cell["parent"] == "-" else cell["parent"]
    return MarkerList(
        name, genes, against, parent, cell["ontology"], cell["tissue"], species if cell["species"] else None
    )


def read_ranked(rows: Rows, title: str) -> MarkerFile | None:
    """Each group's up-regulated genes, best first. None without fold changes, or scores beside p-values."""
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
    columns = find_columns(header, _RANKED_HEADINGS)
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
