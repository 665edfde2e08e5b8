"""Name some cells, and change the panel so that like cells get that name too."""

import numpy as np

from roshi_core.analysis.populations.names import best_names
from roshi_core.knowledge.labels import term_named
from roshi_core.knowledge.states import STATE_GENES
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.model.annotation import STATUS_LABELS, Annotation, DecidedBy
from roshi_core.model.dataset import Dataset
from roshi_core.model.panel import CellType, Panel, check_label
from roshi_core.model.placement import place_label
from roshi_core.model.recipe import Recipe
from roshi_core.read.markers.builtin import with_atlas_type, with_whole_atlas
from roshi_core.statistics.gene_statistics import MIN_CELLS
from roshi_core.statistics.suggest import suggest_markers
from roshi_core.support.errors import InputError

MOSTLY = 0.8
MOST_LOST = 0.05
"""For each named cell, how many others may lose a confident label by what a type learns."""
LEARNT_MARKERS = 8
"""As many as a type that is there already gains at most."""


def teach(
    dataset: Dataset,
    recipe: Recipe,
    cells: np.ndarray,
    name: str,
    ontology_id: str | None = None,
    parent: str | None = None,
    spare: bool = False,
) -> Recipe:
    """`cells` is a mask. A new type goes under `parent`, which may be `FIRST_LEVEL`, or else where `place_for` says.

    With `spare`, the cells that `spared` finds keep their labels. The type learns the genes that set the others apart,
    unless its markers find most of them as they are, would miss them even then, or would take confident labels away.
    """
    check_label(name := recipe.spelling_of(name))
    before = annotate_dataset(dataset, recipe)
    known = {other.casefold(): other for other in with_whole_atlas(Panel(), dataset).names}
    if name not in recipe.panel and name.casefold() in known and parent is None:
        name = known[name.casefold()]
        panel = with_atlas_type(recipe.panel, name, dataset)
        recipe = recipe.with_panel(panel) if name in panel else recipe
    if name in recipe.panel:
        for step in recipe.panel.path(name):
            recipe = recipe.with_panel(recipe.panel.update(step, enabled=True))
    else:
        ontology_id = ontology_id or term_named(name)
        parent = place_for(dataset, recipe, cells, name, ontology_id) if parent is None else parent or None
        recipe = recipe.with_panel(recipe.panel.add(CellType(name=name, parent=parent, ontology_id=ontology_id)))
    named = cells & ~spared(before, cells, recipe.panel.path(name)) if spare else cells
    if not named.any():
        raise InputError(f"They all have a subtype of “{name}”. To replace it, use Other name with Only these cells.")
    by_markers = annotate_dataset(dataset, recipe.replace(given_labels=()))
    if by_markers.cells_of(name)[cells].mean() < MOSTLY:
        learnt = recipe.with_panel(_with_learnt_markers(dataset, by_markers, named, name))
        after, is_new = annotate_dataset(dataset, learnt.replace(given_labels=())), not recipe.panel[name].markers
        stays = np.array([[label in after.path(other) for other in after.labels] for label in by_markers.labels])
        is_lost = ~named & (by_markers.confidence > MOSTLY) & ~stays[by_markers.codes, after.codes]
        # A type that the panel lacked is meant to take its cells from the label that stood in for it.
        is_lost &= ~(
            is_new & after.cells_of(name) & (by_markers.codes == np.bincount(by_markers.codes[named]).argmax())
        )
        if is_lost.sum() <= MOST_LOST * named.sum() and (is_new or after.cells_of(name)[named].mean() > 0.5):
            recipe = learnt
    return recipe.with_manual_label(dataset.keys_of(np.flatnonzero(named)), name, ontology_id)


def spared(annotation: Annotation, cells: np.ndarray, path: tuple[str, ...]) -> np.ndarray:
    """Those of a population's cells that keep their label when it is given the last name of `path`.

    They have a subtype of it, or confidently another type than both it and the population's commonest.
    """
    keeps = annotation.cells_of(path[-1]) & (annotation.at_depth() != path[-1])
    for depth, (above, step) in enumerate(zip((None, *path), path, strict=False), 1):
        labels, rivals = annotation.at_depth(depth), cells & annotation.cells_under(above)
        differs = rivals & ~labels.isin([above, step, labels[cells].value_counts().idxmax()])
        keeps |= differs & (annotation.confidence_at(depth) > MOSTLY) if differs.any() else False
    return keeps & cells & (annotation.decided_by != DecidedBy.manual)


def place_for(
    dataset: Dataset, recipe: Recipe, cells: np.ndarray, name: str, ontology_id: str | None = None
) -> str | None:
    """The parent for a new name: by its ontology term or its words, or else the lineage that holds these cells."""
    if name in recipe.tree and name not in recipe.panel:
        return recipe.tree[name].parent
    if (parent := place_label(recipe.panel, name, ontology_id).cell_type) or ontology_id or term_named(name):
        return parent
    # The labels alone would not do: cells of a type that the panel lacks can carry a wrong one.
    likeliest = next(iter(best_names(dataset, recipe, cells).names), None)
    if not likeliest or likeliest.probability < 1 - MOSTLY:
        return None
    kind = likeliest.name if likeliest.in_panel else place_label(recipe.panel, term=likeliest.ontology_id).cell_type
    lineage = kind and recipe.panel.path(kind)[0]
    return lineage if lineage and annotate_dataset(dataset, recipe).cells_of(lineage)[cells].mean() >= MOSTLY else None


def _with_learnt_markers(dataset: Dataset, annotation: Annotation, cells: np.ndarray, name: str) -> Panel:
    panel = annotation.recipe.panel
    cell_type, lineage = panel[name], panel.path(name)[0]
    # Cells that the parent's markers miss need a list that finds them among all cells.
    within = cell_type.parent if annotation.cells_of(lineage)[cells].mean() >= MOSTLY else None
    within = within if not within or annotation.cells_of(within)[cells].mean() >= MOSTLY else lineage
    outside = ~cells & ~annotation.cells_of(name, *STATUS_LABELS)
    others = annotation.cells_under(within) & outside
    if others.sum() < MIN_CELLS:  # They are all of their parent's cells, so only other types can be set against them.
        others = annotation.cells_under(None) & outside
    if min(cells.sum(), others.sum()) < MIN_CELLS:
        return panel
    # A lasso misses some of a patch. Those cells must not count as a rival that has all of the patch's genes.
    chosen, left = (np.bincount(annotation.codes[some], minlength=len(annotation.labels)) for some in (cells, others))
    rivals = others & (left > chosen)[annotation.codes]
    found = suggest_markers(dataset, cells, rivals, groups=annotation.codes) if rivals.sum() >= MIN_CELLS else ()
    found = found or suggest_markers(dataset, cells, others)
    listed = {match.column for match in dataset.genes.match(cell_type.markers + cell_type.negative_markers)}
    new = [match.marker for match in dataset.genes.match(found) if match.column not in listed]
    # Where little else sets the cells apart, they are a state, and the panel's checks say so.
    lasting = [gene for gene in new if gene.upper() not in STATE_GENES]
    new = lasting if 2 * len(lasting) >= len(new) else new
    if cell_type.markers:
        return panel.update(name, markers=(*cell_type.markers, *new[:LEARNT_MARKERS]))
    return panel.update(name, markers=new, stands_alone=bool(cell_type.parent) and within is None)
