"""The types of the atlas that fit a group of cells. They are suggestions: labels come from the recipe's panel alone."""

from dataclasses import dataclass

import numpy as np

from roshi_core.analysis.own_genes import CORE_GENES
from roshi_core.analysis.tissues import tissues_of
from roshi_core.knowledge import atlas
from roshi_core.methods.markers.evidence import terms_of_group
from roshi_core.methods.markers.lists import gene_list
from roshi_core.model.dataset import Dataset
from roshi_core.model.method_rules import RULES
from roshi_core.read.markers.builtin import types_of_tissues, whole_atlas
from roshi_core.support.sampling import some

JUDGED_CELLS, MOST_MATCHES, NAMED_GENES = 300, 3, 4
ON, CLEAR_SCORE, CLEAR_LEAD = 0.25, 2.5, 1.25
FOREIGN = 0.7
"""Of the score of a type from another tissue, whose list was not written to tell it from the types of this one."""


@dataclass(frozen=True)
class AtlasMatch:
    name: str
    """The deepest type that the cells' evidence reaches."""
    score: float
    """Of its lineage: the type on its path whose markers identify it anywhere."""
    genes: tuple[str, ...]
    """The markers that speak most for it."""
    is_clear: bool
    """Whether it is the best by a wide margin, on strong evidence."""


def fitting_types(dataset: Dataset, cells: np.ndarray) -> list[AtlasMatch]:
    """For cells given by a mask or by positions. The best first; none if no type has enough evidence."""
    cells = some(np.flatnonzero(cells) if cells.dtype == bool else np.sort(cells), JUDGED_CELLS)
    if dataset.genes.species == "other" or not len(cells):
        return []
    return dataset.cache.get(("fitting types", cells.tobytes()), lambda: _matches(dataset, cells))


def _matches(dataset: Dataset, cells: np.ndarray) -> list[AtlasMatch]:
    whole, local = whole_atlas(dataset.genes.species), set(types_of_tissues(tissues_of(dataset)))
    lists = dataset.cache.get(("atlas lists",), lambda: [gene_list(dataset, own, "pooled") for own in whole.types])
    terms, levels = terms_of_group(dataset, lists, cells)
    scores = dict(zip(whole.names, terms.score(terms).tolist(), strict=True))
    scores = {name: score if name in local else FOREIGN * score for name, score in scores.items()}
    rules, markers = RULES["pooled"], {name: own.markers for name, own in zip(whole.names, lists, strict=True)}

    def deepest(name: str) -> str:
        ranked = sorted((own.name for own in whole.children(name) if own.name in local), key=lambda own: -scores[own])
        best, second = (*(scores[own] for own in ranked), 0, 0)[:2]
        is_decided = best >= -np.log10(rules.subtypes.p_value) and best >= CLEAR_LEAD * second
        return deepest(ranked[0]) if is_decided else name

    def rests_on_enough(name: str) -> bool:
        """One gene is enough only if it is a core gene: CD24 alone would fit a dozen types."""
        on = {gene for gene in markers[name] if levels[gene] >= ON}
        return len(on) > 1 or any(match.column in on for match in dataset.genes.match(whole[name].markers[:CORE_GENES]))

    lineages = sorted(filter(rests_on_enough, atlas.independent_types()), key=lambda name: -scores[name])
    found: dict[str, str] = {}
    for lineage in (name for name in lineages if scores[name] >= -np.log10(rules.first_level.p_value)):
        name = deepest(lineage)
        if not any(name in whole.path(other) or other in whole.path(name) for other in found):
            found[name] = lineage
    best, second = (*(scores[lineage] for lineage in found.values()), 0, 0)[:2]
    return [
        AtlasMatch(
            name,
            scores[lineage],
            tuple(dataset.genes.symbols[sorted(markers[name], key=lambda gene: -levels[gene])[:NAMED_GENES]]),
            not place and best >= max(CLEAR_SCORE, CLEAR_LEAD * second),
        )
        for place, (name, lineage) in enumerate(list(found.items())[:MOST_MATCHES])
    ]
