"""The expressed genes of a dataset, in their order along the chromosomes, and each cell's profile along them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from roshi_core.knowledge.genes.positions import gene_positions
from roshi_core.model.dataset import LIBRARY_SIZE, Dataset
from roshi_core.support.errors import InputError
from roshi_core.support.progress import Progress, silent
from roshi_core.support.sampling import some
from roshi_core.support.threads import in_blocks

MIN_GENES = 1000
MAX_GENES = 7000
MIN_GENES_PER_CHROMOSOME = 10
MIN_SHARE_OF_CELLS = 0.01
SAMPLED_CELLS = 5000
WINDOW, STEP = 100, 10
CLIP = 3.0
BLOCK_CELLS = 1000


@dataclass(frozen=True, eq=False)
class Genome:
    dataset: Dataset
    genes: pd.DataFrame
    """A row per gene, in order: `column` in the dataset, `chromosome` as a number, `start` and `end`."""

    def expression(self, cells: np.ndarray) -> np.ndarray:
        """Cells by these genes, as log(1 + share of 10,000 among these genes)."""
        genes, logs = self.genes["column"].to_numpy(), np.empty((len(cells), len(self.genes)), np.float32)

        def fill(block: slice) -> None:
            part = self.dataset.matrix.part(cells[block])
            values = part.with_values(np.maximum(part.runs.values, 0)).dense(genes)
            values *= LIBRARY_SIZE / np.maximum(values.sum(axis=1, keepdims=True), 1e-9)
            np.log(np.add(values, 1, out=values), out=logs[block])

        in_blocks(fill, len(cells), 256)
        return logs

    @cached_property
    def windows(self) -> pd.DataFrame:
        """A row per column of a profile: its `chromosome`, and the row of its middle `gene` in `genes`."""
        rows = [
            (chromosome, genes[first + min(WINDOW, len(genes)) // 2])
            for chromosome, genes in self.genes.groupby("chromosome").indices.items()
            for first in _window_starts(len(genes))
        ]
        return pd.DataFrame(rows, columns=["chromosome", "gene"])

    @cached_property
    def weights(self) -> list[tuple[slice, np.ndarray]]:
        """Per chromosome: its genes, and their weights in its windows, which rise towards the middle of each.

        A chromosome with no more genes than a window is one window of equal weights.
        """
        pyramid, found = np.minimum(np.arange(1, WINDOW + 1), np.arange(WINDOW, 0, -1)), []
        for genes in self.genes.groupby("chromosome").indices.values():
            starts = _window_starts(len(genes))
            weights = np.zeros((len(genes), len(starts)), np.float32)
            for column, first in enumerate(starts):
                weights[first : first + WINDOW, column] = pyramid if len(genes) > WINDOW else 1
            found.append((slice(genes[0], genes[-1] + 1), weights / weights.sum(axis=0)))
        return found

    def smoothed(self, expression: np.ndarray, lineages: np.ndarray) -> np.ndarray:
        """Cells by windows: the difference from normal cells, smoothed as in inferCNV, with each cell's median at zero.

        A value within the lineages' range is no difference.
        """
        lowest, highest, parts = lineages.min(axis=0), lineages.max(axis=0), []
        for genes, weights in self.weights:
            values = expression[:, genes]
            differences = values - np.minimum(np.maximum(values, lowest[genes]), highest[genes])
            parts.append(np.clip(differences, -CLIP, CLIP, out=differences) @ weights)
        smoothed = np.hstack(parts)
        return smoothed - np.median(smoothed, axis=1, keepdims=True)

    def profiles(self, cells: np.ndarray, lineages: np.ndarray, progress: Progress = silent) -> np.ndarray:
        """The same for any number of cells, as float16."""
        profiles = np.empty((len(cells), len(self.windows)), np.float16)
        for block in blocks(len(cells)):
            progress(block.start / len(cells), "Reading expression along the chromosomes")
            profiles[block] = self.smoothed(self.expression(cells[block]), lineages)
        return profiles


def blocks(rows: int) -> list[slice]:
    return [slice(start, start + BLOCK_CELLS) for start in range(0, rows, BLOCK_CELLS)]


def _window_starts(genes: int) -> range:
    return range(0, max(genes - WINDOW, 0) + 1, STEP)


def autosomal_genes(dataset: Dataset) -> pd.DataFrame:
    """The genes with a place, as in `Genome.genes` but in the dataset's order.

    X and Y are left out: they differ between donors and silence a copy. So is a gene that one sample did not measure,
    which would look lost there.
    """
    positions = gene_positions(dataset.genes)
    number = pd.to_numeric(positions["chromosome"].astype(str).str.removeprefix("chr"), errors="coerce")
    genes = positions[["start", "end"]].assign(column=np.arange(len(positions)), chromosome=number)
    return genes[dataset.coverage.by_all].dropna().astype(np.int64)


def of_other_genome(dataset: Dataset) -> np.ndarray:
    """True for the cells of a xenograft that are not of the species by which the genes are named and placed."""
    columns = dataset.obs.filter(regex=r"^genome( \(\d+\))?$")
    if not dataset.reading.two_genomes or columns.empty:
        return np.zeros(dataset.n_cells, bool)
    return (columns.iloc[:, -1] != dataset.genes.species).to_numpy(bool)


def place_genes(dataset: Dataset, cells: np.ndarray, min_mean_count: float | None = None) -> Genome:
    """The genes seen in most of these cells."""
    sampled = some(cells, SAMPLED_CELLS)
    mean, seen = dataset.matrix.gene_sums(sampled).T / len(sampled)
    genes = autosomal_genes(dataset)
    genes, placed = genes.assign(seen=seen[genes["column"]], mean=mean[genes["column"]]), len(genes)
    genes = genes[(genes["seen"] >= MIN_SHARE_OF_CELLS) & (genes["mean"] > (min_mean_count or 0))]
    genes = genes.sort_values(["seen", "chromosome", "start"], ascending=[False, True, True])
    genes = genes.drop_duplicates(["chromosome", "start", "end"]).head(None if min_mean_count else MAX_GENES)
    genes = genes[genes.groupby("chromosome")["column"].transform("size") >= MIN_GENES_PER_CHROMOSOME]
    if len(genes) < MIN_GENES:
        raise InputError(
            f"The copy-number check needs at least {MIN_GENES:,} expressed genes with a known place on a chromosome. "
            f"Of this dataset's {len(seen):,} genes, {placed:,} have a place and {len(genes):,} of those are "
            "expressed enough. Use human or mouse data with all of its genes, named by symbol or Ensembl id."
        )
    genes = genes[["column", "chromosome", "start", "end"]]
    return Genome(dataset, genes.sort_values(["chromosome", "start", "end"], ignore_index=True))
