"""From files to an annotation, without the matrix ever being in one process."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import psutil

from roshi_core.analysis.populations.queue import review_columns
from roshi_core.analysis.verdict import verdict
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.model.annotation import Annotation
from roshi_core.model.dataset import Dataset, Source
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
from roshi_core.work.distributed.paper import annotate_by_paper
from roshi_core.work.distributed.states import score_states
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
        score_states(dataset, matrix, recipe, part_of(progress, 0.3, 0.4))
        if recipe.method == "paper":
            annotation = annotate_by_paper(dataset, matrix, recipe, part_of(progress, 0.4, 1))
        else:
            annotation = annotate_dataset(dataset, recipe, part_of(progress, 0.4, 1))
        review_columns(dataset, annotation)  # These two need the values, and are kept for the export.
        verdict(dataset, annotation)
        return dataset, annotation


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
