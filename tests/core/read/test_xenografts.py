"""Each cell of a xenograft has the values of its genome, under the gene that a marker finds."""

import anndata as ad
import numpy as np
import pandas as pd
import pytest

from roshi_core.export.h5ad import write_h5ad
from roshi_core.model.dataset import Source
from roshi_core.read.load import load_rows
from tests.core.read.writers import annotated, load, written

NAMES = {
    "Cell Ranger": ["GRCh38_CD3E", "GRCh38_LYZ", "GRCh38_GNLY", "mm10___Cd3e", "mm10___Lyz2", "mm10___Pecam1"],
    "Parse": ["CD3E_hg38", "LYZ_hg38", "GNLY_hg38", "Cd3e_mm10", "Lyz2_mm10", "Pecam1_mm10"],
    "ids": [f"ENSG{number:011}" for number in (198851, 90382, 115523)]
    + [f"ENSMUSG{number:011}" for number in (32093, 69516, 20717)],
}
HUMAN, MOUSE = [9, 0, 5, 0, 1, 0], [1, 0, 0, 2, 8, 7]


def xenograft(path, rows, names=NAMES["Cell Ranger"]):
    return written(annotated(np.array(rows), [f"{path.stem}{n}" for n in range(len(rows))], names), path)


def values(dataset, *markers):
    return dataset.matrix[:, [match.column for match in dataset.genes.match(markers)]].toarray().tolist()


@pytest.mark.parametrize("naming", NAMES)
def test_a_marker_finds_each_cells_own_gene(naming, tmp_path):
    path = xenograft(tmp_path / "a.h5ad", [HUMAN, HUMAN, MOUSE], NAMES[naming])
    dataset = load(path)
    assert values(dataset, "CD3E", "LYZ", "GNLY", "PECAM1") == [[9, 0, 5, 0], [9, 0, 5, 0], [2, 8, 0, 7]]
    assert dataset.obs["genome"].tolist() == ["human", "human", "mouse"]
    assert values(load_rows(Source((path,)), slice(2, 3)), "CD3E", "LYZ") == [[2, 8]]


def test_samples_that_are_mostly_of_either_species_are_joined(tmp_path):
    paths = xenograft(tmp_path / "a.h5ad", [HUMAN, HUMAN, MOUSE]), xenograft(tmp_path / "b.h5ad", [MOUSE, MOUSE])
    dataset = load(*paths)
    assert values(dataset, "CD3E") == [[9], [9], [2], [2], [2]]
    write_h5ad(tmp_path / "out.h5ad", dataset, pd.DataFrame())
    assert ad.read_h5ad(tmp_path / "out.h5ad").X.sum() == 2 * sum(HUMAN) + 3 * sum(MOUSE)
