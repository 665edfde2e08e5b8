"""Tables whose headings say what each column holds: one's own, ScType's, PanglaoDB's and CellMarker's."""

import re
from collections import defaultdict
from dataclasses import replace

from roshi_core.knowledge.genes.species import Species
from roshi_core.knowledge.genes.text import split_genes
from roshi_core.read.markers.lists import MarkerFile, MarkerList
from roshi_core.read.tables.small_tables import Rows, has_row_numbers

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
