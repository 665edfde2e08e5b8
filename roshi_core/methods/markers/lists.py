"""The panel's marker lists as columns of the data, grouped by siblings."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from roshi_core.knowledge.antibodies import marker_target
from roshi_core.knowledge.genes.index import GeneMatch
from roshi_core.model.antibodies import antibodies
from roshi_core.model.dataset import Dataset
from roshi_core.model.method_rules import RULES
from roshi_core.model.panel import CellType
from roshi_core.model.recipe import Recipe
from roshi_core.model.settings import Method

TESTABLE = 0.5
"""A type cannot be tested if the file has under half as large a share of its markers as of its siblings'."""
STAND_IN_GENES = 4


@dataclass(frozen=True)
class GeneList:
    """All that a score depends on. It has no name, so that renaming a type scores nothing again."""

    markers: tuple[int, ...]
    negative_markers: tuple[int, ...]
    listed: int
    """How many genes the user wrote as markers, found or not."""
    antibodies: tuple[str, ...] = ()
    negative_antibodies: tuple[str, ...] = ()

    @property
    def found(self) -> int:
        return len(self.markers) + len(self.antibodies)


@dataclass(frozen=True)
class Siblings:
    parent: str | None
    types: tuple[str, ...]
    speakers: tuple[tuple[tuple[str, GeneList], ...], ...]
    """Per type, the named lists that can speak for it: its own, then those of the subtypes that stand alone."""
    stand_ins: tuple[tuple[tuple[str, GeneList], ...], ...]
    """Per type whose own markers the file mostly lacks, its other subtypes' lists. They can force a tie, never win."""
    can_win: tuple[bool, ...]
    """False for a type that cannot be tested and has one marker left. That gene, too, can only force a tie."""

    @property
    def lists(self) -> tuple[GeneList, ...]:
        return tuple(own[0][1] for own in self.speakers)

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
    sides = [match_markers(dataset, own, method) for own in (cell_type.markers, cell_type.negative_markers)]
    markers, negative = ({match.column for match in own if match.column is not None} for own in sides)
    stains, against = ({match.antibody for match in own if match.antibody} for own in sides)
    listed = sum(not match.antibody for match in sides[0])
    genes = tuple(sorted(markers)), tuple(sorted(negative - markers))
    return GeneList(*genes, listed, tuple(sorted(stains)), tuple(sorted(against - stains)))


def sibling_groups(dataset: Dataset, recipe: Recipe) -> dict[str | None, Siblings]:
    """The types that are switched on, by parent. A parent's own group comes before the group of its subtypes."""

    def build() -> dict[str | None, Siblings]:
        children: dict[str | None, list[CellType]] = {}
        for cell_type in filter(lambda own: recipe.panel.is_on(own.name), recipe.panel.types):
            children.setdefault(cell_type.parent, []).append(cell_type)
        lists = {own.name: gene_list(dataset, own, recipe.method) for types in children.values() for own in types}

        def speakers(cell_type: CellType, is_heard: bool = True) -> list[tuple[str, GeneList]]:
            """A type without markers only gathers its subtypes, so all of them speak for it."""
            name, gathers = cell_type.name, is_heard and not cell_type.markers
            below = (speakers(child, child.stands_alone or gathers) for child in children.get(name, ()))
            return [(name, lists[name])] * is_heard + [speaker for own in below for speaker in own]

        def group(parent: str | None, types: list[CellType]) -> Siblings:
            heard = tuple(tuple(speakers(own)) for own in types)
            measured = [max(genes.found / max(genes.listed, 1) for _, genes in own) for own in heard]
            is_testable = np.array(measured) >= TESTABLE * np.median(measured)
            spare = (() if ok else tuple(stand_ins(own, own)) for own, ok in zip(types, is_testable, strict=True))
            can_win = is_testable | [any(genes.found > 1 for _, genes in own) for own in heard]
            return Siblings(parent, tuple(own.name for own in types), heard, tuple(spare), tuple(can_win.tolist()))

        def stand_ins(cell_type: CellType, above: CellType) -> Iterator[tuple[str, GeneList]]:
            """What speaks against the type speaks against them too."""
            for child in children.get(above.name, ()):
                genes = lists[child.name]
                against = {*genes.negative_markers, *lists[cell_type.name].negative_markers} - {*genes.markers}
                if genes.found >= STAND_IN_GENES:
                    yield child.name, replace(genes, negative_markers=tuple(sorted(against)))
                yield from stand_ins(cell_type, child)

        return {parent: group(parent, types) for parent, types in children.items()}

    return dataset.cache.get(("sibling groups", recipe.panel, recipe.method), build)
