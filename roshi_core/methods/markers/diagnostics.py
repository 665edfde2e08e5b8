"""What is wrong with a panel for this dataset, in words."""

from collections.abc import Iterator

import numpy as np

from roshi_core.knowledge.states import STATE_GENES
from roshi_core.methods.markers.lists import Siblings, match_markers, sibling_groups
from roshi_core.methods.markers.method import method_of
from roshi_core.model.annotation import Annotation, Diagnostic
from roshi_core.model.dataset import Dataset
from roshi_core.model.layers import kept_cells
from roshi_core.model.recipe import Recipe

REFUSALS = ("empty_panel", "too_few_markers", "no_cells")


def refusal(dataset: Dataset, recipe: Recipe) -> Diagnostic | None:
    """Why no cell can be labelled, if that is so."""
    if None not in sibling_groups(dataset, recipe):
        return Diagnostic("empty_panel", "The panel has no type that is switched on, so every cell is unknown.")
    return method_of(recipe).refusal(dataset, recipe)


def diagnose(dataset: Dataset, recipe: Recipe) -> tuple[Diagnostic, ...]:
    def find() -> Iterator[Diagnostic]:
        if refused := refusal(dataset, recipe):
            yield refused
        if empty := np.count_nonzero(kept_cells(dataset, recipe.filters) & (dataset.genes_per_cell == 0)):
            yield Diagnostic("empty_cells", f"Cells with no counts at all are unknown: {empty:,}.")
        for siblings in sibling_groups(dataset, recipe).values():
            for name in siblings.types:
                yield from _missing_genes(dataset, recipe, name)
                yield from _state_genes(recipe, name)
            yield from _short_lists(recipe, siblings)
            yield from _common_genes(dataset, recipe, siblings)

    key = ("diagnostics", recipe.panel, recipe.method, recipe.min_genes, recipe.filters, recipe.neighbours)
    return dataset.cache.get(key, lambda: tuple(find()))


def is_serious(diagnostic: Diagnostic) -> bool:
    """Whether it changes labels, and is more than a marker that the data lacks or a list that could be longer."""
    return diagnostic.kind not in ("missing_markers", "undefined", "short_list", "empty_cells")


def warnings_of(annotation: Annotation) -> list[str]:
    """The diagnostics that someone without a screen must not miss."""
    messages = [diagnostic.message for diagnostic in annotation.diagnostics if is_serious(diagnostic)]
    return messages if annotation.groups else messages[:1]


def _missing_genes(dataset: Dataset, recipe: Recipe, name: str) -> Iterator[Diagnostic]:
    cell_type = recipe.panel[name]
    matches = match_markers(dataset, cell_type.markers + cell_type.negative_markers, recipe.method)
    for match in matches:
        if match.options:
            message = f"“{match.marker}” of “{name}” may mean {' or '.join(match.options)}. Write the one you mean."
            yield Diagnostic("ambiguous_marker", message, name, (match.marker,))
    if missing := tuple(match.marker for match in matches if not match.is_found and not match.options):
        yield Diagnostic("missing_markers", f"Not in the data, for “{name}”: {', '.join(missing)}.", name, missing)
    defining = tuple(gene for gene in cell_type.defining_markers if gene in cell_type.markers)
    if defining and set(defining) <= set(missing) and not recipe.rules.takes_lists_as_written:
        message = f"The data lacks what defines “{name}”: {', '.join(defining)}. Its label rests on other markers."
        yield Diagnostic("undefined", message, name, defining)


def _state_genes(recipe: Recipe, name: str) -> Iterator[Diagnostic]:
    markers = recipe.panel[name].markers
    if len(genes := tuple(gene for gene in markers if gene.upper() in STATE_GENES)) > len(markers) / 2:
        message = (
            f"Most markers of “{name}”, such as {', '.join(genes[:3])}, belong to a passing state, so it takes cells "
            "from their real types. Make it a state instead: a cell can have both."
        )
        yield Diagnostic("state_genes", message, name, genes)


def _short_lists(recipe: Recipe, siblings: Siblings) -> Iterator[Diagnostic]:
    compares, universe = recipe.rules.compares_siblings, len(siblings.markers)
    for name, genes in zip(siblings.types, siblings.lists, strict=True):
        if not (found := genes.found):
            if compares or not recipe.panel.children(name):
                yield Diagnostic(
                    "no_markers", f"“{name}” has no marker in the data, so only a manual label can give it.", name
                )
        elif compares and len(siblings.types) == 1:
            message = f"“{name}” has no sibling to be ranked against, so the paper's method cannot choose it."
            yield Diagnostic("untestable", message, name)
        elif compares and min(found, universe - found) < recipe.min_genes:
            message = (
                f"The paper's method cannot choose “{name}”: it needs {recipe.min_genes} of its markers in the data "
                f"and as many of its siblings', and has {found} and {universe - found}."
            )
            yield Diagnostic("untestable", message, name)
        elif found == 1:
            yield Diagnostic("short_list", f"“{name}” rests on one gene. Add markers to make its label safer.", name)


def _common_genes(dataset: Dataset, recipe: Recipe, siblings: Siblings) -> Iterator[Diagnostic]:
    """One or two such genes in a long list do no harm."""
    for name, genes in zip(siblings.types, siblings.lists, strict=True):
        common = method_of(recipe).common_markers(dataset, recipe, genes.markers)
        if len(common) > len(genes.markers) / 2:
            symbols = tuple(dataset.genes.symbols[common])
            effect = "It will take cells of other types" if recipe.rules.compares_siblings else "They are no evidence"
            message = (
                f"{len(common)} of the {len(genes.markers)} markers of “{name}” are found in all kinds of cells, "
                f"such as {', '.join(symbols[:3])}. {effect}."
            )
            yield Diagnostic("common_markers", message, name, symbols)
