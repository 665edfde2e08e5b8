"""The immune tree, and where a Cell Ontology term lies on it."""

from functools import cache

import numpy as np

from roshi_core.model.panel import CellType, Panel
from roshi_core.model.placement import place_term

# Name, parent, Cell Ontology ids and colour. To the paper's nodes this adds the memory nodes, and the dendritic node
# that its evaluation uses. Saved references and trained models rely on these names and this order.
_NODES = (
    ("CD34 progenitor", None, "0008001 0000049 0000050 0000051 0000557 0000837 0000838 0000839 0002032", "#999933"),
    ("HSC", "CD34 progenitor", "0000037", "#c9c95a"),
    ("Lymphoid", None, "0000542", "#8aa9c9"),
    ("B cell", "Lymphoid", "0000236 0000817 0000826", "#009e73"),
    ("Plasma cell", "Lymphoid", "0000786 0000946 0000980", "#117733"),
    ("NK cell", "Lymphoid", "0000623", "#882255"),
    ("Lymphoid cDC", "Lymphoid", "0000941", "#b58fb0"),
    ("Unconventional T", "Lymphoid", "0000084 0000814", "#44aa99"),
    ("MAIT", "Unconventional T", "0000940", "#7fd6c5"),
    ("γδ T", "Unconventional T", "0000798", "#23786b"),
    ("T cell", "Lymphoid", "0000084", "#6699cc"),
    ("CD4 T", "T cell", "0000624", "#0072b2"),
    ("CD4 naive", "CD4 T", "0000895", "#8fd0f5"),
    ("CD4 memory", "CD4 T", "0000897 0001044 0000545 0000546 0000899 0000934", "#2fa3e0"),
    ("CD4 central memory", "CD4 memory", "0000904", "#55c4d9"),
    ("CD4 effector memory", "CD4 memory", "0000905 0001087", "#0e8a9e"),
    ("CD4 resident", "CD4 memory", "4033038", "#4d7f99"),
    ("CD4 exhausted", "CD4 memory", "0020030", "#29526b"),
    ("Tfh", "CD4 memory", "0002038", "#a3e3e8"),
    ("Treg", "CD4 T", "0000815 0000792 0009113", "#2445c4"),
    ("CD8 T", "T cell", "0000625 0000795", "#7b5fd0"),
    ("CD8 naive", "CD8 T", "0000900", "#c6b3f5"),
    ("CD8 memory", "CD8 T", "0000909 0001050 0000794", "#aa4fd0"),
    ("CD8 central memory", "CD8 memory", "0000907", "#dc9be8"),
    ("CD8 effector memory", "CD8 memory", "0000913", "#c935b5"),
    ("CD8 EMRA", "CD8 memory", "0001062", "#7d2a96"),
    ("CD8 resident", "CD8 memory", "4033039", "#9580b3"),
    ("CD8 exhausted", "CD8 memory", "0020031", "#593a8c"),
    ("Myeloid", None, "0000763", "#ddcc77"),
    ("Monocyte", "Myeloid", "0000576 0000559 0001022", "#e69f00"),
    ("Macrophage", "Myeloid", "0000235", "#994f00"),
    ("Dendritic cell", "Myeloid", "0000451", "#ee8866"),
    ("cDC", "Dendritic cell", "0000990", "#d55e00"),
    ("mDC", "cDC", "0000782", "#ff9147"),
    ("pDC", "Dendritic cell", "0000784", "#ee3377"),
    ("Mast cell", "Myeloid", "0000097", "#a6761d"),
    ("Neutrophil", "Myeloid", "0000775", "#bbcc33"),
    ("Eosinophil", "Myeloid", "0000771", "#ffaabb"),
    ("Erythroid", "Myeloid", "0000764 0000038", "#cc3311"),
    ("Megakaryocyte", "Myeloid", "0000556", "#a85c80"),
    ("Platelet", "Myeloid", "0000233", "#cc79a7"),
)
TERMS = {name: tuple(f"CL:{number}" for number in terms.split()) for name, _, terms, _ in _NODES}
"""The ids that each node claims, with all that descends from them. Results carry the first."""
TREE = Panel.of(
    CellType(name=name, parent=parent, ontology_id=TERMS[name][0], colour=colour) for name, parent, _, colour in _NODES
)
"""A panel without markers."""
NAMES, path = TREE.names, cache(TREE.path)
PARENTS = np.array([NAMES.index(node.parent) if node.parent else -1 for node in TREE.types])
SIBLINGS = (PARENTS[:, None] == PARENTS).astype(np.float32)
SPECIALISED = {name for row, name in enumerate(NAMES) if row not in PARENTS and not name.endswith("naive")}
"""The leaves that authors pick out of a broader group."""

# The ontology has no term for unconventional T cells, so they carry the T cell's id, which the later node claims.
_CLAIMS = {term: name for name, terms in TERMS.items() for term in terms}
_FOLLICULAR_DENDRITIC_CELL = "CL:0000442"  # Stromal, although the ontology files it under dendritic cells.

# Terms that stop at a node, yet exclude types below it: a naive T cell may be CD4 or CD8, but is no memory cell.
_RULES_OUT = {
    "CL:0000898": ("CD4 memory", "Treg", "CD8 memory"),
    "CL:0000813": ("CD4 naive", "CD8 naive"),
    "CL:0000911": ("CD4 naive", "CD8 naive"),
    **dict.fromkeys(("CL:0000049", "CL:0000050", "CL:0000051", "CL:0000557"), ("HSC",)),
}


@cache
def node_of_term(term: str) -> str | None:
    """The node that claims a term, or else the nearest of its ancestors. None for what is not on the tree."""
    return None if term == _FOLLICULAR_DENDRITIC_CELL else place_term(TREE, term, _CLAIMS.items())


def targets(name: str, term: str = "") -> np.ndarray:
    """For each node: whether a cell with this label is that node, given that it is the node's parent.

    NaN where the label does not say. That is so for all below it: “T cell” is silent on CD4 and CD8.
    """
    steps = path(name)
    said = [node.name in steps if node.parent in (None, *steps[:-1]) else np.nan for node in TREE.types]
    bits = np.array(said, np.float32)
    bits[[NAMES.index(other) for other in _RULES_OUT.get(term, ()) if name in path(other)[:-1]]] = 0
    return bits
