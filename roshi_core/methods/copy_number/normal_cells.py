"""Which cells are taken as normal, and the question to ask when the data cannot say."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from roshi_core.knowledge.ontology import ancestors
from roshi_core.model.annotation import Annotation
from roshi_core.support.errors import InputError

NOT_NORMAL = -1
T_CELL, NK_CELL, B_CELL, MACROPHAGE, MONOCYTE = "CL:0000084", "CL:0000623", "CL:0000236", "CL:0000235", "CL:0000576"
ENDOTHELIAL_CELL, B_LINEAGE, MYELOID_CELL, DENDRITIC_CELL = "CL:0000115", "CL:0000945", "CL:0000763", "CL:0000451"
NEOPLASTIC_CELL, MALIGNANT_CELL = "CL:0001063", "CL:0001064"
NORMAL_TERMS = {
    "paper": {T_CELL, B_CELL, ENDOTHELIAL_CELL, MACROPHAGE},
    "shared": {T_CELL, B_CELL, ENDOTHELIAL_CELL, MACROPHAGE, NK_CELL, MONOCYTE},
}
"""For each rule, the types that are normal by default. In blood, T and B cells alone could not outvote each other."""
KINDS = ({T_CELL, NK_CELL}, {B_CELL, B_LINEAGE}, {MYELOID_CELL, MACROPHAGE, MONOCYTE, DENDRITIC_CELL})
"""One clone can get the labels of several related types, so they have one vote between them."""
TRUE, FALSE = {"true", "t", "yes", "y", "1", "1.0"}, {"false", "f", "no", "n", "0", "0.0", ""}


@dataclass(frozen=True, eq=False)
class NormalCells:
    groups: pd.Categorical
    """Per cell: the type or value by which it is normal. It is missing for the other cells."""
    kinds: np.ndarray
    """Per cell: a number that related groups share, or `NOT_NORMAL`."""
    known: bool = True
    """False if the user did not choose them, so that only the data can bear them out."""

    @classmethod
    def of_groups(cls, groups: pd.Categorical) -> "NormalCells":
        return cls(groups, groups.codes)

    @classmethod
    def of_mask(cls, chosen: np.ndarray) -> "NormalCells":
        return cls.of_groups(pd.Categorical.from_codes(np.where(chosen, 0, NOT_NORMAL), ["normal"]))

    @property
    def mask(self) -> np.ndarray:
        return self.kinds != NOT_NORMAL


class WhichAreNormal(InputError):
    """Two sets of cells differ by long changes, and no other cells side with either."""

    def __init__(self, normal: NormalCells, first: np.ndarray, second: np.ndarray, sample: str | None = None) -> None:
        one, other = (_main_groups(normal.groups[cells]) for cells in (first, second))
        self.sides = [a[:1] + [name for name in a[1:] if name not in b[:1]] for a, b in ((one, other), (other, one))]
        """Each side's types or values, if it was taken as normal. One that leads the other side is left out."""
        named = [" with ".join(f"“{name}”" for name in side) or "the other cells" for side in self.sides]
        who = f"Two groups of {named[0]}" if named[0] == named[1] else " and ".join(named)
        super().__init__(
            f"Which cells are normal? {who}{f' in the sample “{sample}”' * bool(sample)} differ by long gains and "
            "losses, so one side is probably a tumour. There are too few cells of other lineages to say which."
        )


def _main_groups(groups: pd.Categorical) -> list[str]:
    counts = groups.value_counts().sort_values(ascending=False)
    return list(counts.index[counts > len(groups) / 10])


def may_be_malignant(annotation: Annotation, label: str) -> bool:
    """Whether this type, or one above it, is marked so or is malignant outright."""
    tree = annotation.recipe.tree
    is_marked = label in tree and any(tree[step].may_be_malignant for step in tree.path(label))
    return is_marked or is_malignant(annotation, label)


def is_malignant(annotation: Annotation, label: str) -> bool:
    """Whether the label, by its ontology id, says that its cells are a tumour's."""
    return _is_a(annotation, label, {NEOPLASTIC_CELL, MALIGNANT_CELL})


def suspected_cells(annotation: Annotation) -> np.ndarray:
    """True for each cell of a type that may be malignant."""
    return np.array([may_be_malignant(annotation, label) for label in annotation.labels])[annotation.codes]


def types_with_cells(annotation: Annotation) -> list[str]:
    return [label for label in annotation.recipe.tree.names if annotation.subtree_counts[label]]


def default_normal_types(annotation: Annotation, rule: str) -> list[str]:
    """The highest types that are, by their ontology ids, among the rule's normal types or a kind of one."""
    found: list[str] = []
    for label in types_with_cells(annotation):
        is_normal = _is_a(annotation, label, NORMAL_TERMS[rule]) and not may_be_malignant(annotation, label)
        if is_normal and set(found).isdisjoint(annotation.path(label)):
            found.append(label)
    return found


def normal_by_type(annotation: Annotation, types: Sequence[str] | None, rule: str = "shared") -> NormalCells:
    """The cells of these types, or of the default ones, with their subtypes.

    A subtype that may be malignant counts only if it is named.
    """
    chosen = default_normal_types(annotation, rule) if types is None else list(dict.fromkeys(types))
    present = types_with_cells(annotation)
    if missing := [name for name in chosen if name not in present]:
        raise InputError(f"No cell is labelled “{missing[0]}”. The labels are: {', '.join(present)}.")
    group_of = dict.fromkeys(annotation.labels, NOT_NORMAL)
    panel = annotation.recipe.panel
    for label in group_of:
        for step in annotation.path(label):
            if step in chosen:
                group_of[label] = chosen.index(step)
            elif (step in panel and panel[step].may_be_malignant) or is_malignant(annotation, step):
                group_of[label] = NOT_NORMAL
    groups = np.array(list(group_of.values()))[annotation.codes]
    kinds = [
        next((kind for kind, terms in enumerate(KINDS) if _is_a(annotation, name, terms)), len(KINDS) + group)
        for group, name in enumerate(chosen)
    ]
    names = pd.Index(chosen, dtype=object)
    return NormalCells(pd.Categorical.from_codes(groups, names), np.array([*kinds, NOT_NORMAL])[groups], bool(types))


def _is_a(annotation: Annotation, label: str, terms: set[str]) -> bool:
    term = annotation.ontology_id(label)
    return not terms.isdisjoint((term, *ancestors(term)))


def normal_by_column(column: pd.Series) -> NormalCells:
    """From a true/false column, however it is spelt. A missing value is false."""
    codes, values = pd.factorize(column)
    words = [str(value).strip().casefold() for value in values]
    if other := [f"“{value}”" for value, word in zip(values, words, strict=True) if word not in TRUE | FALSE]:
        raise InputError(
            f"The column “{column.name}” should say true or false for each cell, but it holds {', '.join(other[:3])}. "
            "Give a column that is true for the cells known to be normal."
        )
    return NormalCells.of_mask(np.array([*(word in TRUE for word in words), False])[codes])
