"""The default method on chunks, with the result of a single run.

The method reads values only as the markers' strengths and as a sample of the cells. The workers find those, and the
cells' principal components. All the rest runs here, on all cells at once.
"""

import scipy.sparse as sp

from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.methods.markers.lists import sibling_groups
from roshi_core.methods.markers.strength import keep_strengths, strength_matrix
from roshi_core.model.annotation import Annotation
from roshi_core.model.recipe import Recipe
from roshi_core.support.progress import Progress, part_of
from roshi_core.work.distributed.chunks import Chunk, Genes, read_chunk
from roshi_core.work.distributed.cluster import results
from roshi_core.work.distributed.shared import share_neighbours, share_sample
from roshi_core.work.distributed.survey import Atlas


def annotate_by_pooling(atlas: Atlas, recipe: Recipe, progress: Progress) -> Annotation:
    outline = atlas.outline
    share_sample(atlas, recipe.filters, part_of(progress, 0, 0.15))
    share_neighbours(atlas, recipe, part_of(progress, 0.15, 0.7))
    lists = [genes for siblings in sibling_groups(outline, recipe).values() for genes in siblings.lists]
    if markers := sorted({gene for genes in lists for gene in genes.markers + genes.negative_markers}):
        futures = atlas.on_chunks(_strengths, lambda _: [markers])
        parts = results(atlas.client, futures, part_of(progress, 0.7, 0.9), "Reading the markers")
        keep_strengths(outline, markers, parts)
    progress(0.9, "Labelling the cells")
    return annotate_dataset(outline, recipe)


def _strengths(chunk: Chunk, genes: Genes, markers: list[int]) -> sp.csr_matrix:
    return strength_matrix(read_chunk(chunk, genes).matrix, markers)
