"""Cut a database's lists to the genes that tell each type from its rivals in these cells.

A catalogue lists hundreds of genes for a type, many of them shared with other types or silent in this assay. The
atlas's own labels of the cells show which. No gene of the atlas enters a list.
"""

from collections.abc import Collection, Sequence

import numpy as np
import pandas as pd

from roshi_core.analysis.choose_panel import fitted_panel
from roshi_core.analysis.imported.drafts import Changes, few
from roshi_core.knowledge.labels import kinds_of
from roshi_core.knowledge.states import STATE_GENES
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.methods.markers.pooled.levels import profiles_of
from roshi_core.methods.markers.pooled.numbers import HALF_ON
from roshi_core.model.annotation import STATUS_LABELS
from roshi_core.model.dataset import Dataset
from roshi_core.model.panel import CellType, Panel
from roshi_core.model.recipe import Recipe
from roshi_core.read.markers.builtin import whole_atlas

MOST_GENES, LEAST_GENES, LEAST_CELLS = 20, 3, 5
LEAST_LEAD, MOST_ELSEWHERE = 0.1, 0.2
"""In levels from 0 to 1: of a gene over the type's rivals, and in other cells if the type has none of its own."""


def with_telling_genes(
    dataset: Dataset, types: Sequence[CellType], whole: Collection[str]
) -> tuple[list[CellType], Changes]:
    """`whole` names the types that stand for all cells of their term."""
    tree = Panel.of(types)
    matches = dataset.genes.match({gene for cell_type in types for gene in cell_type.markers})
    columns = {match.marker: match.column for match in matches if match.column is not None and _lasts(match.marker)}
    levels, sizes = _levels_by_type(dataset, sorted(set(columns.values())))
    known = whole_atlas(dataset.genes.species)
    independent = {t.ontology_id for t in known.types if t.stands_alone or not t.parent}

    def groups_of(name: str | None) -> list[str]:
        term = tree[name].ontology_id if name in whole and name else None
        return [group for group in levels.index if term in kinds_of(known[group].ontology_id or "")]

    def cut(cell_type: CellType) -> CellType:
        # A type may take genes from its subtypes' lists: catalogues repeat CD3 in each kind of T cell.
        pool = {
            columns[g]: g for name in reversed(tree.subtree(cell_type.name)) for g in tree[name].markers if g in columns
        }
        listed = [columns[gene] for gene in cell_type.markers if gene in columns]
        around = next(filter(None, map(groups_of, reversed(tree.path(cell_type.name)[:-1]))), [])
        stands_alone = not cell_type.parent or (cell_type.name in whole and cell_type.ontology_id in independent)
        mine, above = (
            groups_of(cell_type.name),
            kinds_of(cell_type.ontology_id) if cell_type.name in whole and cell_type.ontology_id else (),
        )
        field = levels.index if stands_alone or not around else around
        rivals = [group for group in field if group not in mine and known[group].ontology_id not in above]
        if mine:
            lead = sizes[mine] @ levels.loc[mine, list(pool)] / sizes[mine].sum()
            lead -= levels.loc[rivals, list(pool)].max().fillna(0)
            kept = lead[lead >= LEAST_LEAD].nlargest(MOST_GENES).index
        else:
            elsewhere = levels.loc[field].max().fillna(0)
            kept = [gene for gene in dict.fromkeys(listed) if elsewhere[gene] <= MOST_ELSEWHERE][:MOST_GENES]
        markers = tuple(pool[gene] for gene in kept) if mine or len(kept) >= LEAST_GENES else ()
        return cell_type.replace(markers=markers, stands_alone=stands_alone)

    new = {cell_type.name: cut(cell_type) for cell_type in types}
    kept = [cell_type for cell_type in new.values() if any(new[name].markers for name in tree.subtree(cell_type.name))]
    return kept, [
        (cell_type.name, _change(cell_type, new[cell_type.name]))
        for cell_type in types
        if cell_type.markers != new[cell_type.name].markers
    ]


def _lasts(gene: str) -> bool:
    return gene.upper() not in STATE_GENES


def _change(old: CellType, new: CellType) -> str:
    if not new.markers:
        return "None of its genes tells it from the other types here"
    borrowed = [gene for gene in new.markers if gene not in old.markers]
    kept = f"Keeps {len(new.markers) - len(borrowed)} of {len(old.markers)} genes, the rest being silent or shared here"
    return ". ".join([kept] * bool(old.markers) + [f"Takes from its subtypes: {few(borrowed)}"] * bool(borrowed))


def _levels_by_type(dataset: Dataset, genes: list[int]) -> tuple[pd.DataFrame, pd.Series]:
    """The atlas's types by these genes, nearly 1 in the type where a gene is highest; and the types' sizes."""
    annotation = annotate_dataset(dataset, Recipe(panel=fitted_panel(dataset).panel))
    sizes = pd.Series(annotation.counts)
    table = pd.DataFrame(profiles_of(dataset, annotation.codes.astype(np.int32)).expression[genes].T, columns=genes)
    sizes = sizes.drop(list(STATUS_LABELS))[lambda sizes: sizes >= LEAST_CELLS]
    table = table.set_axis(annotation.labels[: len(table)]).loc[sizes.index]
    return table / (table.max() + HALF_ON), sizes
