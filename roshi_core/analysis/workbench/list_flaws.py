"""Lists that are too short, overlap or are lopsided for the paper's method, each with a fix, for types with cells."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations
from typing import Literal

import numpy as np

from roshi_core.analysis.workbench.additions import MIN_CONFIDENT_CELLS, suggest_additions
from roshi_core.analysis.workbench.typed_genes import with_typed_genes
from roshi_core.methods.markers.lists import match_markers, sibling_groups
from roshi_core.model.annotation import Annotation
from roshi_core.model.dataset import Dataset
from roshi_core.model.panel import Panel
from roshi_core.statistics.moments import moments
from roshi_core.statistics.suggest import marker_merit
from roshi_core.support.errors import InputError
from roshi_core.support.words import few

SHORTEST = 5
FILL_TO = 12
MAX_OVERLAP = 0.3
"""As a share of the shorter list."""
MAX_LENGTH_RATIO = 3
"""Of a list to the median of its siblings'. A long list reaches smaller p-values, or is diluted by its weak genes."""


@dataclass(frozen=True)
class ListFlaw:
    kind: Literal["short", "overlap", "lopsided"]
    cell_type: str
    message: str
    fix: str
    """What the fix does or, if the data offers none, what the user can do."""
    fixed: Panel | None


def list_flaws(dataset: Dataset, annotation: Annotation) -> tuple[ListFlaw, ...]:
    return dataset.cache.get(("list flaws", annotation.recipe), lambda: tuple(_find(dataset, annotation)))


def _find(dataset: Dataset, annotation: Annotation) -> Iterator[ListFlaw]:
    recipe = annotation.recipe
    for siblings in sibling_groups(dataset, recipe).values():
        lists = {name: set(genes.markers) for name, genes in zip(siblings.types, siblings.lists, strict=True)}
        judged = [name for name in lists if annotation.subtree_counts[name] >= MIN_CONFIDENT_CELLS]
        shortest = max(SHORTEST, recipe.min_genes)
        for name, genes in lists.items():
            usual = int(np.median([len(lists[other]) for other in lists if other != name] or [len(genes)]))
            if name not in judged:
                continue
            if len(genes) < shortest:
                yield _short(dataset, annotation, name, len(genes), max(FILL_TO, shortest))
            elif len(genes) > MAX_LENGTH_RATIO * max(usual, shortest):
                yield _lopsided(dataset, annotation, name, genes, max(usual, shortest))
        for first, second in combinations(judged, 2):
            shared = lists[first] & lists[second]
            if len(shared) > MAX_OVERLAP * min(len(lists[first]), len(lists[second])):
                yield _overlap(dataset, annotation, first, second, shared)


def _short(dataset: Dataset, annotation: Annotation, name: str, found: int, wanted: int) -> ListFlaw:
    message = f"“{name}” has {found or 'none'} of its markers in the data, too few to find its cells reliably."
    panel, genes = annotation.recipe.panel, []
    with suppress(InputError):
        genes = list(suggest_additions(dataset, annotation, name)["gene"][: wanted - found])
    if not genes:
        advice = "Its cells suggest no more. Type some in on the Annotate screen, or select its cells there."
        return ListFlaw("short", name, message, advice, None)
    fixed = panel.update(name, markers=(*panel[name].markers, *genes))
    return ListFlaw("short", name, message, f"Add {', '.join(genes)}", fixed)


def _lopsided(dataset: Dataset, annotation: Annotation, name: str, genes: set[int], usual: int) -> ListFlaw:
    message = (
        f"“{name}” has {len(genes)} markers in the data and its siblings about {usual}, so their scores do not compare."
    )
    panel, keep = annotation.recipe.panel, 2 * usual
    parent, cells = panel[name].parent, annotation.cells_of(name)
    others = annotation.cells_under(parent) & ~cells
    merit = marker_merit(moments(dataset, cells), [moments(dataset, others)])
    fixed = _drop(dataset, annotation, panel, name, set(sorted(genes, key=lambda gene: -merit[gene])[keep:]))
    return ListFlaw("lopsided", name, message, f"Keep its {keep} most specific markers", fixed)


def _overlap(dataset: Dataset, annotation: Annotation, first: str, second: str, shared: set[int]) -> ListFlaw:
    names = few(dataset.genes.symbols[sorted(shared)])
    message = f"“{first}” and “{second}” share markers, which cannot tell them apart: {names}."
    lead = moments(dataset, annotation.cells_of(first)).mean - moments(dataset, annotation.cells_of(second)).mean
    of_first = {gene for gene in shared if lead[gene] > 0}
    fixed = _drop(dataset, annotation, annotation.recipe.panel, second, of_first)
    fixed = _drop(dataset, annotation, fixed, first, shared - of_first)
    return ListFlaw("overlap", first, message, "Leave each with the type that expresses it more", fixed)


def _drop(dataset: Dataset, annotation: Annotation, panel: Panel, name: str, columns: set[int]) -> Panel:
    matches = match_markers(dataset, panel[name].markers, annotation.recipe.method)
    removed = [match.marker for match in matches if match.column in columns]
    return panel.update(name, **dict(with_typed_genes(dataset, annotation.recipe.method, panel[name], removed=removed)))
