"""Simulated cells of planted types, and the panel that names them."""

import anndata as ad
import numpy as np
import pandas as pd

from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.model.panel import CellType, Panel
from roshi_core.model.recipe import Recipe
from roshi_core.read.load import dataset_from_anndata

KINDS = np.repeat(["A1", "A2", "B", "C"], 80)
"""The simulated cells. Each kind has twenty genes of its own, and A1 and A2 share those of A too."""


def genes(program, count=12):
    return tuple(f"{program}X{number}" for number in range(count))


TYPES = (
    CellType(name="A", markers=genes("A")),
    CellType(name="A1", parent="A", markers=genes("A1", 6)),
    CellType(name="A2", parent="A", markers=genes("A2", 6)),
    CellType(name="B", markers=genes("B")),
    CellType(name="C", markers=genes("C")),
)
PANEL = Panel.of(TYPES)


def simulated(kinds=KINDS):
    """Bursty counts of 400 genes that all cells have, the kinds' genes, and three genes that are off everywhere."""
    rng, programs = np.random.default_rng(0), ("A", "A1", "A2", "B", "C")
    is_on = np.array([[kind.startswith(program) for program in programs] for kind in kinds]).repeat(20, axis=1)
    common = np.tile(rng.lognormal(-0.5, 1, 400), (len(kinds), 1))
    means = np.hstack([common, np.where(is_on, 5, 0.01), np.zeros((len(kinds), 3))])
    means *= rng.lognormal(0, 0.3, (len(kinds), 1))
    names = [*genes("G", 400), *(gene for program in programs for gene in genes(program, 20)), *genes("OFF", 3)]
    return ad.AnnData(
        rng.negative_binomial(3, 3 / (3 + means)).astype(np.float32),
        pd.DataFrame(index=[f"cell{number}" for number in range(len(kinds))]),
        pd.DataFrame(index=names),
    )


def annotated(cells, panel=PANEL, **settings):
    dataset = dataset_from_anndata(cells.copy()) if isinstance(cells, ad.AnnData) else cells
    return annotate_dataset(dataset, Recipe(panel=panel, **settings))


def labels(cells, panel=PANEL, **settings):
    return np.asarray(annotated(cells, panel, **settings).at_depth())
