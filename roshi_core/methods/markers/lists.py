"""The panel's marker lists as columns of the data, grouped by siblings."""

from dataclasses import dataclass, replace

from roshi_core.knowledge.antibodies import marker_target
from roshi_core.knowledge.genes.index import GeneMatch
from roshi_core.model.antibodies import antibodies
from roshi_core.model.dataset import Dataset
from roshi_core.model.method_rules import RULES
from roshi_core.model.panel import CellType
from roshi_core.model.recipe import Recipe
from roshi_core.model.settings import Method


@dataclass(frozen=True)
class GeneList:
    markers: tuple[int, ...]
    """The columns of the genes that the data has, ascending."""
    listed: int
    """How many genes the user wrote as markers, found or not."""
    found: int
    """How many genes and antibodies the data has."""


@dataclass(frozen=True)
class Siblings:
    parent: str | None
    types: tuple[str, ...]
    lists: tuple[GeneList, ...]

    @property
    def markers(self) -> tuple[int, ...]:
        """The union of the lists, ascending."""
        return tuple(sorted({gene for genes in self.lists for gene in genes.markers}))


def match_markers(dataset: Dataset, markers: tuple[str, ...], method: Method) -> tuple[GeneMatch, ...]:
    """The paper's method follows no old symbols and reads no antibodies, because the authors' code does neither."""
    as_written = RULES[method].takes_lists_as_written
    matches = dataset.genes.match(markers, old_symbols=not as_written)
    if as_written or dataset.other_features.empty:
        return matches
    proteins = (None if match.column is not None else marker_target(match.marker) for match in matches)
    return tuple(
        replace(match, antibody=protein) if protein and protein in antibodies(dataset) else match
        for match, protein in zip(matches, proteins, strict=True)
    )


def gene_list(dataset: Dataset, cell_type: CellType, method: Method) -> GeneList:
    matches = match_markers(dataset, cell_type.markers, method)
    columns = sorted({match.column for match in matches if match.column is not None})
    stains = {match.antibody for match in matches if match.antibody}
    return GeneList(tuple(columns), sum(not match.antibody for match in matches), len(columns) + len(stains))


def sibling_groups(dataset: Dataset, recipe: Recipe) -> dict[str | None, Siblings]:
    """The types that are switched on, by parent. A parent's own group comes before the group of its subtypes."""

    def build() -> dict[str | None, Siblings]:
        children: dict[str | None, list[CellType]] = {}
        for cell_type in recipe.panel.types:
            if recipe.panel.is_on(cell_type.name):
                children.setdefault(cell_type.parent, []).append(cell_type)
        return {
            parent: Siblings(
                parent, tuple(t.name for t in types), tuple(gene_list(dataset, t, recipe.method) for t in types)
            )
            for parent, types in children.items()
        }

    return dataset.cache.get(("sibling groups", recipe.panel, recipe.method), build)
