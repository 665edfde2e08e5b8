"""From files to an annotation, without the matrix ever being in one process."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import psutil
import scipy.sparse as sp

from roshi_core.analysis.populations.queue import review_columns
from roshi_core.analysis.states.calls import SCORES, rank_scores, state_columns
from roshi_core.analysis.verdict import verdict
from roshi_core.methods.markers import paper
from roshi_core.methods.markers.engine import annotate_dataset, walk_tree
from roshi_core.methods.markers.lists import Siblings, sibling_groups
from roshi_core.methods.markers.paper.rank_test import rank_test
from roshi_core.model.annotation import Annotation, GroupScores
from roshi_core.model.dataset import Dataset, Source
from roshi_core.model.ranked_matrix import RankedMatrix
from roshi_core.model.recipe import Recipe
from roshi_core.model.settings import ReadOptions
from roshi_core.read.limits import BYTES_PER_VALUE
from roshi_core.read.locate.find_samples import samples_of
from roshi_core.read.matrix.formats import FORMATS
from roshi_core.read.matrix.inventory import Sample
from roshi_core.read.matrix.scale import judged_cells
from roshi_core.read.open_sample import open_sample
from roshi_core.support.cache import bytes_held
from roshi_core.support.progress import Progress, part_of, silent
from roshi_core.work.distributed.cluster import results, start
from roshi_core.work.distributed.matrix import ChunkedMatrix
from roshi_core.work.distributed.survey import survey

if TYPE_CHECKING:
    from distributed import Client

CHUNK_CELLS = 50_000
SHARE_OF_MEMORY = 0.6
WORK_BYTES_PER_CELL = 1_200
MOST_COMPRESSION = 10


def annotate_in_chunks(
    client: Client,
    source: Source,
    choose_recipe: Callable[[Dataset], Recipe],
    chunk_cells: int = CHUNK_CELLS,
    progress: Progress = silent,
) -> tuple[Dataset, Annotation]:
    """The dataset without its values, and its annotation. `choose_recipe` is given that dataset."""
    with samples_of(source.absolute()) as samples:  # Workers may start in another folder.
        dataset, matrix = survey(client, source, samples, chunk_cells, part_of(progress, 0, 0.3))
        recipe = choose_recipe(dataset)
        _score_states(dataset, matrix, recipe, part_of(progress, 0.3, 0.4))
        if recipe.method == "paper":
            annotation = _annotate_by_paper(dataset, matrix, recipe, part_of(progress, 0.4, 1))
        else:
            annotation = annotate_dataset(dataset, recipe, part_of(progress, 0.4, 1))
        review_columns(dataset, annotation)  # These two need the values, and are kept for the export.
        verdict(dataset, annotation)
        return dataset, annotation


def _score_states(dataset: Dataset, matrix: ChunkedMatrix, recipe: Recipe, progress: Progress) -> None:
    """Leave the scores in the dataset's cache, where `call_state` finds them. A score reads one cell alone."""
    if lists := [columns for state in recipe.states if (columns := state_columns(dataset, state))]:
        futures = matrix.on_chunks(lambda part, _: [rank_scores(part, columns) for columns in lists], lambda _: None)
        parts = results(matrix.client, futures, progress, "Scoring the states")
        for columns, scores in zip(lists, np.hstack(parts), strict=True):
            dataset.cache.put((SCORES, columns), scores)


def _annotate_by_paper(dataset: Dataset, matrix: ChunkedMatrix, recipe: Recipe, progress: Progress) -> Annotation:
    """The tree is walked once, here, and the neighbour vote uses one graph over all cells.

    For each group of siblings the workers first sum the genes, which settles the branch's gene universe, and then
    score their own cells.
    """
    client, groups = matrix.client, sibling_groups(dataset, recipe)
    markers = sorted({gene for siblings in groups.values() for gene in siblings.markers})
    # These stay on the workers, so that no branch reads the files again.
    marker_values = matrix.on_chunks(_marker_values, lambda _: np.array(markers, int))

    def score(siblings: Siblings, cells: np.ndarray) -> GroupScores:
        done = list(groups).index(siblings.parent)
        report = part_of(progress, done / len(groups), (done + 1) / len(groups))
        parts = [(values, chunk.rows_of(cells)) for values, chunk in zip(marker_values, matrix.chunks, strict=True)]
        futures = [start(client, RankedMatrix.gene_sums, *part) for part in parts]
        sums = np.sum(results(client, futures, part_of(report, 0, 0.5), "Settling the gene universe"), axis=0)
        lists = paper.expressed_lists(siblings, set(np.flatnonzero(sums[:, 0] > 0)))
        futures = [start(client, rank_test, *part, lists, recipe.min_genes) for part in parts]
        z = np.vstack(results(client, futures, part_of(report, 0.5, 1), "Scoring the cells"))
        return paper.scores_from(siblings, cells, lambda _: lambda column, at: z[cells.searchsorted(at), column])

    return walk_tree(dataset, recipe, score)


def _marker_values(chunk: RankedMatrix, markers: np.ndarray) -> RankedMatrix:
    """The chunk's matrix with every other gene left empty."""
    part = chunk[:, markers]
    return RankedMatrix.of(sp.csr_matrix((part.data, markers[part.indices], part.indptr), chunk.shape))


def fits_in_memory(source: Source) -> bool:
    """Whether one process has room for the matrix and the work on it. Small files are not opened to tell."""
    room = SHARE_OF_MEMORY * psutil.virtual_memory().total
    if MOST_COMPRESSION * sum(map(_bytes_on_disk, source.paths)) < room:
        return True
    with samples_of(source) as samples:
        return sum(_needed_bytes(sample, source.options) for sample in samples) < room


def _bytes_on_disk(path: Path) -> int:
    return sum(file.stat().st_size for file in (path, *path.rglob("*")) if file.is_file())


def _needed_bytes(sample: Sample, options: ReadOptions) -> float:
    """The room that a value takes depends on how many differ within a cell, so it is measured on a few cells."""
    if not FORMATS[sample.kind].in_parts:
        return 3 * _bytes_on_disk(sample.path)  # As for a compressed Matrix Market file.
    with open_sample(sample, options) as opened:
        values, (cells, genes) = opened.matrix.values, opened.matrix.values.shape
        some = values.part(*judged_cells(cells)).to_ranked(np.ones(genes, bool))
        n_values = values.array.shape[0] if values.is_sparse else some.nnz / some.shape[0] * cells
        copies = 1 if opened.reading.kind == "counts" else 2  # Undoing a logarithm makes a second one.
        per_value = min(bytes_held(some) / max(some.nnz, 1), BYTES_PER_VALUE)
        return copies * n_values * per_value + WORK_BYTES_PER_CELL * cells
