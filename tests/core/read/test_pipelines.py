"""A pipeline's folder opens each cell once. The copies that must not be chosen hold other counts."""

import json
import re

import h5py
import numpy as np
import pandas as pd
import pytest
import scipy.io
import scipy.sparse as sp

from roshi_core.read.matrix.inventory import ChoiceNeeded
from roshi_core.support.errors import InputError
from tests.core.read import writers
from tests.core.read.writers import CELLS, COUNTS, FRAME, GENES, annotated, assert_same_data, load, written

PLACES = np.column_stack([np.arange(30) * 2.0, np.arange(30)])
TENX = "{0}filtered_feature_bc_matrix.h5 -{0}filtered_feature_bc_matrix/ -{0}raw_feature_bc_matrix.h5"

# A minus marks what must be passed over, and 1: or 2: a sample with half of the cells. A folder is a triplet.
LAYOUTS = {
    "Cell Ranger 2": "filtered_gene_bc_matrices/hg19/ -raw_gene_bc_matrices/hg19/ -raw_gene_bc_matrices_h5.h5",
    "Cell Ranger": TENX.format("outs/") + " -SC_RNA_COUNTER_CS/fork0/files/m.h5 -outs/cellbender_filtered.h5",
    "Cell Ranger ARC": TENX.format("") + " -analysis/tf_analysis/filtered_tf_bc_matrix.h5 -gex_molecule_info.h5",
    "Cell Ranger multi": "-outs/multi/count/raw_feature_bc_matrix.h5 -outs/filtered_feature_bc_matrix.h5 "
    "1:outs/per_sample_outs/S1/count/sample_filtered_feature_bc_matrix.h5 "
    "-outs/per_sample_outs/S1/count/sample_raw_feature_bc_matrix/ "
    "2:outs/per_sample_outs/S2/count/sample_filtered_feature_bc_matrix.h5",
    "two runs": "1:S1/outs/filtered_feature_bc_matrix.h5 -S1/outs/raw_feature_bc_matrix.h5 "
    "2:S2/outs/filtered_feature_bc_matrix/ -S2/outs/raw_feature_bc_matrix/",
    "STARsolo": "1:S1/Solo.out/GeneFull/filtered/ -S1/Solo.out/Gene/filtered/ -S1/Solo.out/GeneFull/raw/ "
    "-S1/Solo.out/Velocyto/filtered/ -S1/Solo.out/SJ/raw/ 2:S2/Solo.out/Gene/filtered/ -S2/Solo.out/GeneFull/raw/",
    "CellBender": "1:S1_filtered.h5 -S1.h5 -S1_posterior.h5 2:S2_filtered.h5 -S2.h5",
    "Parse": "combined/all-sample/DGE_filtered/anndata.h5ad -combined/all-sample/DGE_filtered/ "
    "-combined/all-sample/DGE_unfiltered/ -combined/S1/DGE_filtered/ "
    "-lib1/all-sample/DGE_filtered/ -lib1/S1/DGE_filtered/",
    "kallisto": "counts_filtered/adata.h5ad -counts_unfiltered/adata.h5ad -counts_filtered/cellranger/",
    "BD Rhapsody": "run_RSEC_MolsPerCell_MEX/ -run_Scanpy.h5ad -run_RSEC_MolsPerCell_Unfiltered_MEX/",
    "DNBelab": "outs/filter_feature.h5ad -outs/filter_matrix/ -outs/raw_matrix/ -outs/RNAvelocity_matrix/",
    "nf-core": "star/mtx_conversions/combined_filtered_matrix.h5ad -star/mtx_conversions/combined_raw_matrix.h5ad "
    "-star/mtx_conversions/S1/S1_filtered_matrix.h5ad -star/S1/S1.Solo.out/Gene/filtered/",
}


def write_matrix(folder, name, counts, cells):
    (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
    if name.endswith("/"):
        writers.write_triplet(path, counts=counts, cells=cells)
    elif name.endswith(".h5"):
        writers.write_tenx_h5(path, counts=counts, cells=cells)
    else:
        written(annotated(counts, cells), path)


def write(folder, layout):
    for entry in layout.split():
        rows = {"1:": slice(15), "2:": slice(15, 30)}.get(entry[:2], slice(None))
        write_matrix(folder, entry.lstrip("-").split(":")[-1], COUNTS[rows] * (1 + entry.startswith("-")), CELLS[rows])
    return folder


@pytest.mark.parametrize("name", LAYOUTS)
def test_each_cell_opens_once(name, tmp_path):
    dataset = load(write(tmp_path, LAYOUTS[name]))
    assert_same_data(dataset)
    assert "left out" in " ".join(dataset.reading.notes)
    if "2:" in LAYOUTS[name]:
        assert [sample[:2] for sample in dataset.obs["sample"].cat.categories] == ["S1", "S2"]


@pytest.mark.parametrize(
    "layout",
    [
        "anterior/outs/filtered_feature_bc_matrix.h5 posterior/outs/filtered_feature_bc_matrix.h5",
        "count_matrices/ctrl/filtered_feature_bc_matrix.h5 count_matrices/ko/filtered_feature_bc_matrix.h5",
        "gene_matrices/ctrl/ gene_matrices/ko/",
        "brain.h5 brain_posterior.h5",
        "milk.h5ad raw_milk.h5ad",
        "mature.h5 nascent.h5",
        "SJ/filtered_feature_bc_matrix/ ambiguous/filtered_feature_bc_matrix/",
        "filtered_feature_bc_matrix.h5 second_summary.h5",
        "a.h5 a.h5ad",
    ],
)
@pytest.mark.parametrize("same_barcodes", [False, True])
def test_no_word_in_a_path_drops_a_sample(layout, same_barcodes, tmp_path):
    for entry, rows in zip(layout.split(), (slice(15), slice(15, 30)), strict=True):
        write_matrix(tmp_path, entry, COUNTS[rows], CELLS[:15] if same_barcodes else CELLS[rows])
    assert sorted(load(tmp_path).matrix[:].toarray().tolist()) == sorted(COUNTS.tolist())


@pytest.fixture(scope="module")
def demo(small_demo):
    return load(small_demo)


@pytest.mark.parametrize("name", ["outs/denoised_feature_bc_matrix_filtered.h5", "clean/", "analysed.h5ad"])
def test_a_copy_is_told_by_its_cells_and_named(name, demo, tmp_path):
    counts, cells, genes = demo.matrix[:200].toarray(), demo.cell_names[:200], demo.genes.names
    corrected = np.random.default_rng(0).binomial(counts.astype(int), 0.8)[:20:-1]
    (tmp_path / "outs").mkdir()
    written(annotated(counts, cells, genes), tmp_path / "outs" / "filtered_feature_bc_matrix.h5ad")
    copy = annotated(corrected, "run_" + cells[:20:-1], genes)
    if name.endswith("/"):
        writers.write_triplet(tmp_path / name, "", corrected, copy.obs_names, list(genes))
    else:
        written(copy[:, ::8] if name == "analysed.h5ad" else copy, tmp_path / name)
    dataset = load(tmp_path)
    np.testing.assert_array_equal(dataset.matrix[:].toarray(), counts)
    assert re.search(
        f"left out: {name}.* the same cells as in outs/filtered", dataset.reading.notes[0].replace("(", "")
    )


def test_a_copy_that_the_user_names_is_opened_with_a_note(demo, tmp_path):
    counts, cells, genes = demo.matrix[:200].toarray().astype(int), demo.cell_names[:100], demo.genes.names
    values = {"a": counts[:100], "corrected": np.random.default_rng(0).binomial(counts[:100], 0.9), "b": counts[100:]}
    dataset = load(*(written(annotated(values[name], cells, genes), tmp_path / f"{name}.h5ad") for name in values))
    assert "The cells of corrected seem to be in an earlier file too. Open only one copy." in dataset.reading.notes


def test_every_matrix_that_is_left_out_is_named(tmp_path):
    write(tmp_path, TENX.format(""))
    FRAME.T.to_csv(tmp_path / "late sample.csv")
    with h5py.File(tmp_path / "run_posterior.h5", "w") as file:
        file["probabilities"] = [0.5]
    assert load(tmp_path).reading.notes[0] == (
        "Roshi opened filtered_feature_bc_matrix.h5, and left out: run_posterior.h5 (no gene expression), "
        "filtered_feature_bc_matrix/matrix.mtx, late sample.csv, raw_feature_bc_matrix.h5."
    )


def test_too_many_samples_are_refused_with_the_limit(tmp_path):
    for number in range(501):
        (tmp_path / f"{number}.h5").touch()
    with pytest.raises(InputError, match=r"501 data files.* up to 500 samples"):
        load(tmp_path)


def test_kallisto_with_introns(tmp_path):
    for name, counts in (("total", COUNTS), ("mature", COUNTS // 2), ("nascent", COUNTS // 3), ("cell", COUNTS + 1)):
        scipy.io.mmwrite(tmp_path / f"cells_x_genes.{name}.mtx", sp.coo_matrix(counts))
    for name, lines in (("barcodes", CELLS), ("genes", writers.IDS), ("genes.names", GENES)):
        (tmp_path / f"cells_x_genes.{name}.txt").write_text("\n".join(lines))
    assert_same_data(load(tmp_path))


def test_alevin_frys_three_columns_per_gene_are_added_up(tmp_path):
    parts = [COUNTS // 2, COUNTS // 4, COUNTS - COUNTS // 2 - COUNTS // 4]
    scipy.io.mmwrite(tmp_path / "quants_mat.mtx", sp.coo_matrix(np.hstack(parts)))
    (tmp_path / "quants_mat_rows.txt").write_text("\n".join(CELLS))
    (tmp_path / "quants_mat_cols.txt").write_text("\n".join(g + end for end in ("", "-U", "-A") for g in GENES))
    assert_same_data(load(tmp_path))


def visium(folder, name="tissue_positions.csv"):
    (write(folder, TENX.format("")) / "spatial").mkdir()
    columns = {"in_tissue": 1, "array_row": 0, "array_col": 0, "pxl_row_in_fullres": PLACES[:, 1]}
    table = pd.DataFrame({"barcode": CELLS, **columns, "pxl_col_in_fullres": PLACES[:, 0]})[::-1]
    if name.endswith("parquet"):
        return table.to_parquet(folder / "spatial" / name)
    return table.to_csv(folder / "spatial" / name, index=False, header="list" not in name)


def xenium(folder):
    write(folder, "cell_feature_matrix.h5 -cell_feature_matrix/")
    pd.DataFrame(PLACES, pd.Index(CELLS, name="cell_id"), ["x_centroid", "y_centroid"]).to_csv(folder / "cells.csv.gz")


def merscope(folder):
    names = pd.Index(np.arange(30) + 10**18, name="cell")
    FRAME.assign(**{"Blank-1": 1}).set_axis(names).to_csv(folder / "cell_by_gene.csv")
    pd.DataFrame(PLACES, names.rename("EntityID"), ["center_x", "center_y"]).to_csv(folder / "cell_metadata.csv")
    (folder / "detected_transcripts.csv").write_text("gene,x,y\nCD3D,1,2\n")


def cosmx(folder):
    names = pd.MultiIndex.from_product([[1, 2], range(1, 16)], names=["fov", "cell_ID"])
    table = FRAME.assign(NegPrb3=1).set_axis(names)
    table.loc[(1, 0), :] = 500
    table.to_csv(folder / "Lung_exprMat_file.csv")
    pd.DataFrame(PLACES, names, ["CenterX_global_px", "CenterY_global_px"]).to_csv(folder / "Lung_metadata_file.csv")
    (folder / "Lung_tx_file.csv").write_text("fov,cell_ID,target\n1,1,CD3D\n")


@pytest.mark.parametrize(
    "pipeline", [visium, lambda d: visium(d, "tissue_positions_list.csv"), xenium, merscope, cosmx]
)
def test_spatial_data_has_its_places(pipeline, tmp_path):
    pipeline(tmp_path)
    dataset = load(tmp_path)
    np.testing.assert_array_equal(dataset.matrix[:].toarray(), COUNTS)
    np.testing.assert_array_equal(dataset.embeddings["spatial"], PLACES)


def test_slides_lie_side_by_side(tmp_path):
    for name in "ab":
        visium(tmp_path / name)
    first, second = np.split(load(tmp_path).embeddings["spatial"], 2)
    assert first[:, 0].max() < second[:, 0].min()


def test_visium_hd_asks_for_the_bin_size(tmp_path):
    for size in ("002", "008"):
        visium(tmp_path / "binned_outputs" / f"square_{size}um", "tissue_positions.parquet")
    write(tmp_path, "-feature_slice.h5")
    (folder := tmp_path / "segmented_outputs").mkdir()
    writers.write_tenx_h5(folder / "filtered_feature_cell_matrix.h5", cells=[f"cellid_{n:09d}-1" for n in range(30)])
    cells = [{"properties": {"cell_id": n}, "geometry": {"coordinates": [[p]]}} for n, p in enumerate(PLACES.tolist())]
    (folder / "cell_segmentations.geojson").write_text(json.dumps({"features": cells}))
    with pytest.raises(ChoiceNeeded, match=r"--variant square_008um \(Bins of 8 µm\)"):
        load(tmp_path)
    for variant in ("square_008um", "segmented_outputs"):
        np.testing.assert_array_equal(load(tmp_path, variant=variant).embeddings["spatial"], PLACES)
