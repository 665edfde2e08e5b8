"""Cut a database's lists to the genes that tell each type from its rivals in these cells.

A catalogue lists hundreds of genes for a type, many of them shared with other types or silent in this assay. The
atlas's own labels of the cells show which. No gene of the atlas enters a list.
"""

from collections.abc import Collection, Sequence
from functools import reduce
from operator import add

import numpy as np
import pandas as pd

from roshi_core.analysis.choose_panel import fitted_panel
from roshi_core.analysis.imported.drafts import Changes
from roshi_core.knowledge.labels import kinds_of
from roshi_core.knowledge.states import STATE_GENES
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.model.dataset import Dataset
from roshi_core.model.panel import CellType, Panel
from roshi_core.model.recipe import Recipe
from roshi_core.read.markers.builtin import whole_atlas
from roshi_core.statistics.gene_statistics import MIN_CELLS
from roshi_core.statistics.moments import Moments, moments
from roshi_core.statistics.suggest import marker_candidates
from roshi_core.support.sampling import some
from roshi_core.support.words import few

MOST_GENES, LEAST_GENES = 30, 3
MOST_CELLS = 1000
"""Of each label. They stand for the rest, also where the dataset does not fit in memory."""
MOST_ELSEWHERE = 0.15
"""A type that has no cells here keeps the genes that are in at most this share of each other label's cells."""


def with_telling_genes(
    dataset: Dataset, types: Sequence[CellType], whole: Collection[str]
) -> tuple[list[CellType], Changes]:
    """`whole` names the types that stand for all cells of their term."""
    tree = Panel.of(types)
    matches = dataset.genes.match({gene for cell_type in types for gene in cell_type.markers})
    columns = {m.marker: m.column for m in matches if m.column is not None and m.marker.upper() not in STATE_GENES}
    levels = _levels_by_label(dataset)
    known = whole_atlas(dataset.genes.species)
    independent = {t.ontology_id for t in known.types if t.stands_alone or not t.parent}

    def groups_of(name: str | None) -> list[str]:
        term = tree[name].ontology_id if name in whole and name else None
        return [group for group in levels if term in kinds_of(known[group].ontology_id or "")]

    def cut(cell_type: CellType) -> CellType:
        # A type may take genes from its subtypes' lists: catalogues repeat CD3 in each kind of T cell.
        pool = {
            columns[g]: g for name in reversed(tree.subtree(cell_type.name)) for g in tree[name].markers if g in columns
        }
        listed = [columns[gene] for gene in cell_type.markers if gene in columns]
        around = next(filter(None, map(groups_of, reversed(tree.path(cell_type.name)[:-1]))), [])
        stands_alone = not cell_type.parent or (cell_type.name in whole and cell_type.ontology_id in independent)
        mine = groups_of(cell_type.name)
        above = kinds_of(cell_type.ontology_id) if cell_type.name in whole and cell_type.ontology_id else ()
        field = levels if stands_alone or not around else around
        rivals = [levels[group] for group in field if group not in mine and known[group].ontology_id not in above]
        if mine:
            inside = reduce(add, (levels[group] for group in mine))
            ranked = marker_candidates(dataset, inside, rivals).index if rivals else np.argsort(-inside.mean)
            kept = ranked[np.isin(ranked, list(pool))][:MOST_GENES]
        else:
            shares = np.max([levels[group].share[listed] for group in field] or [np.zeros(len(listed))], axis=0)
            kept = pd.Index(listed)[shares <= MOST_ELSEWHERE].unique()[:MOST_GENES]
        markers = tuple(pool[gene] for gene in kept) if mine or len(kept) >= LEAST_GENES else ()
        return cell_type.replace(markers=markers, stands_alone=stands_alone)

    new = {cell_type.name: cut(cell_type) for cell_type in types}
    kept = [cell_type for cell_type in new.values() if any(new[name].markers for name in tree.subtree(cell_type.name))]
    return kept, [
        (cell_type.name, _change(cell_type, new[cell_type.name]))
        for cell_type in types
        if cell_type.markers != new[cell_type.name].markers
    ]


def _change(old: CellType, new: CellType) -> str:
    if not new.markers:
        return "None of its genes tells it from the other types here"
    borrowed = [gene for gene in new.markers if gene not in old.markers]
    kept = f"Keeps {len(new.markers) - len(borrowed)} of {len(old.markers)} genes, the rest being silent or shared here"
    return ". ".join([kept] * bool(old.markers) + [f"Takes from its subtypes: {few(borrowed)}"] * bool(borrowed))


def _levels_by_label(dataset: Dataset) -> dict[str, Moments]:
    """For each of the atlas's types that has some cells."""
    annotation = annotate_dataset(dataset, Recipe(panel=fitted_panel(dataset).panel))
    labels = [label for label in annotation.recipe.panel.names if annotation.counts[label] >= MIN_CELLS]
    of_label = {label: annotation.codes == annotation.labels.index(label) for label in labels}
    cells = np.sort([cell for mask in of_label.values() for cell in some(np.flatnonzero(mask), MOST_CELLS)]).astype(int)
    sample = dataset.subset(cells)
    return {label: moments(sample, mask[cells]) for label, mask in of_label.items()}
