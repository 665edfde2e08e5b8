"""Each cell's copy-number profile: its difference from normal cells, smoothed along the chromosomes as in inferCNV."""

import numpy as np

from roshi_core.methods.copy_number.genome import Genome
from roshi_core.support.progress import Progress, silent

CLIP = 3.0
BLOCK_CELLS = 1000


def profiles_of(genome: Genome, expression: np.ndarray, lineages: np.ndarray) -> np.ndarray:
    """Cells by windows, with each cell's median at zero. A value within the lineages' range is no difference."""
    lowest, highest, parts = lineages.min(axis=0), lineages.max(axis=0), []
    for genes, weights in genome.weights:
        values = expression[:, genes]
        differences = values - np.minimum(np.maximum(values, lowest[genes]), highest[genes])
        parts.append(np.clip(differences, -CLIP, CLIP, out=differences) @ weights)
    smoothed = np.hstack(parts)
    return smoothed - np.median(smoothed, axis=1, keepdims=True)


def infer_profiles(genome: Genome, cells: np.ndarray, lineages: np.ndarray, progress: Progress = silent) -> np.ndarray:
    """The profiles of any number of cells, as float16."""
    profiles = np.empty((len(cells), len(genome.windows)), np.float16)
    for block in blocks(len(cells)):
        progress(block.start / len(cells), "Reading expression along the chromosomes")
        profiles[block] = profiles_of(genome, genome.expression(cells[block]), lineages)
    return profiles


def blocks(rows: int) -> list[slice]:
    return [slice(start, start + BLOCK_CELLS) for start in range(0, rows, BLOCK_CELLS)]
