import io
import os
import shutil
import subprocess
import zipfile
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from roshi_core.export.forms import r_lines, r_zip

pytestmark = pytest.mark.skipif(not shutil.which("Rscript"), reason="needs R, SeuratObject and SingleCellExperiment")

COUNTS = """
names <- readLines("names.txt")
counts <- matrix(1, 3, length(names), dimnames = list(c("a", "b", "c"), names))
"""
SEURAT = "object <- SeuratObject::CreateSeuratObject(counts)"
SCE = "object <- SingleCellExperiment::SingleCellExperiment(list(counts = counts))"
FOUND = """
map <- if (inherits(object, "Seurat")) SeuratObject::Embeddings(object, "roshi_map") else
  SingleCellExperiment::reducedDim(object, "roshi_map")
found <- data.frame(label = object$roshi, place = as.integer(object$roshi), score = object$roshi_cnv_score + 0,
                    x = map[, 1], colour = roshi_colours[as.character(object$roshi)], row.names = NULL)
write.csv(found, "found.csv", na = "", fileEncoding = "UTF-8")
"""


def run_r(folder, results, names, make, add="add_roshi(object)"):
    (folder / "for_R.zip").write_bytes(r_zip(results))
    (folder / "names.txt").write_text("\n".join(names) + "\n")
    lines = r_lines("for_R.zip").replace("add_roshi(object)", add)
    (folder / "colleague.R").write_text("\n".join([COUNTS, make, "svg('map.svg')", lines, FOUND]))
    environment = os.environ | {"LC_ALL": "C.UTF-8"}
    return subprocess.run(["Rscript", "colleague.R"], cwd=folder, env=environment, capture_output=True, text=True)


@pytest.mark.parametrize("make", [SEURAT, SCE], ids=["Seurat", "SingleCellExperiment"])
def test_an_object_with_other_cells_in_another_order_gets_labels_map_and_colours(
    awkward, awkward_labels, make, tmp_path
):
    run = run_r(tmp_path, awkward, [*awkward.dataset.cell_names[::-1], "stranger"], make)
    assert run.returncode == 0, run.stderr
    assert "120 of the object's 121 cells" in run.stderr
    found = pd.read_csv(tmp_path / "found.csv", keep_default_na=False, na_values=[""])
    assert pd.isna(found["label"].iloc[-1])
    found, colours = found[-2::-1], awkward.annotation.colours
    assert found["label"].tolist() == awkward_labels
    assert found["colour"].tolist() == [colours[label] for label in awkward_labels]
    assert found.sort_values("place")["label"].unique().tolist() == [n for n in colours if n in awkward_labels]
    np.testing.assert_allclose(found[["x", "score"]], np.c_[awkward.coordinates[:, 0], np.arange(120) / 8], 1e-5)
    assert (tmp_path / "map.svg").read_text().count("<path") > 120


def test_samples_that_share_barcodes_are_told_apart_and_never_guessed(awkward, awkward_labels, tmp_path):
    names = pd.Index(np.repeat([f"barcode{n}" for n in range(60)], 2))
    dataset = replace(
        awkward.dataset, cell_names=names, reading=replace(awkward.dataset.reading, sample_column="donor")
    )
    results, merged = replace(awkward, dataset=dataset), [f"{name}_{2 - n % 2}" for n, name in enumerate(names)]
    assert "Give `sample`, as one name or one for each cell: a, b" in run_r(tmp_path, results, merged, SEURAT).stderr
    run = run_r(tmp_path, results, merged, SEURAT, "add_roshi(object, rep(c('a', 'b'), 60))")
    assert run.returncode == 0, run.stderr
    assert pd.read_csv(tmp_path / "found.csv")["label"].tolist() == awkward_labels
    assert zipfile.ZipFile(io.BytesIO(r_zip(results))).namelist() == ["cells.csv", "types.csv", "add_roshi.R"]
