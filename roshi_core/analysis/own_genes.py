"""How far a sample of the cells shows a type of the atlas by genes that are its own."""

from collections.abc import Collection, Iterable

import numpy as np

from roshi_core.knowledge import atlas
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.methods.markers.evidence import evidence_for, terms_of_group
from roshi_core.methods.markers.lists import GeneList, gene_list
from roshi_core.methods.markers.sample import sample_of
from roshi_core.model.annotation import Annotation
from roshi_core.model.dataset import Dataset
from roshi_core.model.panel import Panel
from roshi_core.model.recipe import Recipe
from roshi_core.model.settings import Filters, NeighbourSettings
from roshi_core.read.markers.builtin import whole_atlas

LEAST_CELLS = 3
CORE_GENES = 2


def labelled_sample(dataset: Dataset, panel: Panel) -> tuple[Dataset, Annotation]:
    """A fair sample of the cells, and its labels by this panel with the default settings."""
    sample, recipe = default_sample(dataset)
    return sample, annotate_dataset(sample, recipe.replace(panel=panel))


def own_evidence(dataset: Dataset, name: str, cells: np.ndarray, rivals: Collection[str]) -> tuple[float, int]:
    """The sum of a type's markers' levels in the best of these cells of the sample, and the number of those markers.

    But for its core genes, a gene is shared with the other lineages that list it; those that are not among the `rivals`
    count half. So CALB2 alone, which many neurons have, shows no mesothelium. Genes of the types above do not count.
    """
    (sample, recipe), [genes] = default_sample(dataset), atlas_lists(dataset, [name])
    score = evidence_for(sample, recipe, [genes])[0].score[cells]
    best = cells[np.argsort(-score, kind="stable")[: np.clip(len(cells) // 4, LEAST_CELLS, 50)]]
    levels, shares = terms_of_group(sample, [genes], best)[1], {}
    whole = whole_atlas(dataset.genes.species)
    inherited = {gene for above in atlas_lists(dataset, whole.path(name)[:-1]) for gene in above.markers}
    for place, match in enumerate(dataset.genes.match(whole[name].markers)):
        if match.column is not None and match.column not in inherited:
            others = sum(1 if line[0] in rivals else 0.5 for line in atlas.others_listing(name, match.marker))
            shares[match.column] = 1 if place < CORE_GENES else 1 / (1 + others)
    return sum(np.clip(levels[gene], 0, 1) * share for gene, share in shares.items()), len(shares)


def default_sample(dataset: Dataset) -> tuple[Dataset, Recipe]:
    sample, neighbours, filters = sample_of(dataset, NeighbourSettings(), Filters())
    return sample, Recipe(neighbours=neighbours, filters=filters)


def atlas_lists(dataset: Dataset, names: Iterable[str]) -> list[GeneList]:
    return [gene_list(dataset, whole_atlas(dataset.genes.species)[name], "pooled") for name in names]
