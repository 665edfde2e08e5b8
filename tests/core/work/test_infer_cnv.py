from dataclasses import replace
from itertools import chain

import anndata as ad
import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp
from click.testing import CliRunner

import roshi_core
from roshi_core.cli import main
from roshi_core.methods.copy_number.normal_cells import default_normal_types, normal_by_column, normal_by_type
from roshi_core.methods.copy_number.review import disagreeing_cells
from roshi_core.model.annotation import STATUS_LABELS, Annotation
from roshi_core.model.panel import CellType, Panel
from roshi_core.model.recipe import Recipe
from roshi_core.support.folders import demo_path

PANEL = Panel.of(
    [
        CellType(name="immune", ontology_id="CL:0000738"),
        CellType(name="a", parent="immune", ontology_id="CL:0000624"),  # CD4 T cell
        CellType(name="b", parent="immune", ontology_id="CL:0000236"),
        CellType(name="lymphoma", parent="b", may_be_malignant=True),
        CellType(name="T cell", ontology_id="CL:0000057"),  # A fibroblast, whatever its name.
        CellType(name="vessel", ontology_id="CL:0000115", may_be_malignant=True),
    ]
)
LABELS = (*PANEL.names, *STATUS_LABELS)
ONE_OF_EACH = Annotation(Recipe(panel=PANEL), LABELS, np.arange(9), np.zeros(9, np.uint8), {})


def test_normal_types_go_by_ontology_id_and_are_never_suspects():
    assert default_normal_types(ONE_OF_EACH, "shared") == ["a", "b"]
    assert normal_by_type(ONE_OF_EACH, ["a", "b"]).kinds.tolist() == [-1, 0, 1, -1, -1, -1, -1, -1, -1]


@pytest.mark.parametrize(
    "values", [[True, False, None], ["TRUE", " false", ""], [1.0, 0.0, np.nan], ["Yes", "no", "N"]]
)
def test_a_true_or_false_column_in_any_spelling(values):
    assert normal_by_column(pd.Series(values)).kinds.tolist() == [0, -1, -1]


def test_disagreements_run_both_ways_and_a_type_that_may_be_malignant_goes_by_most_of_its_cells():
    cnv, none = ["cnv"], ["no_cnv"]
    calls = {"T cell": cnv * 2 + none, "vessel": cnv + none * 2, "lymphoma": cnv * 2 + none, "filtered": cnv}
    labels, table = [n for n in calls for _ in calls[n]], pd.DataFrame({"cnv_status": [*chain(*calls.values())]})
    annotation = replace(ONE_OF_EACH, codes=pd.Index(LABELS).get_indexer(labels))
    assert np.flatnonzero(disagreeing_cells(annotation, table)).tolist() == [0, 1, 3, 8]


def test_the_command_finds_a_b_cell_tumour_in_blood_and_asks_when_only_t_cells_are_beside_it(tmp_path, leukaemia):
    def run(data, *options):
        with ad.settings.override(allow_write_nullable_strings=True):
            data.write_h5ad(tmp_path / "in.h5ad")
        return CliRunner().invoke(main, ["cnv", str(tmp_path / "in.h5ad"), "-o", tmp_path / "out.csv", *options])

    def is_right(data):
        called = pd.read_csv(tmp_path / "out.csv")["cnv_status"] == "cnv"
        return (called.to_numpy() == data.obs["changed"]).mean() > 0.97

    leukaemia = leukaemia[:, leukaemia.X.getnnz(axis=0) > 0].copy()
    assert run(leukaemia).exit_code == 0
    assert is_right(leukaemia)
    two = leukaemia[leukaemia.obs["lymphocyte"]].copy()
    question = run(two)
    assert question.exit_code == 2
    assert "Which cells are normal?" in question.stderr
    assert "--normal-type" in question.stderr
    assert "No cell is labelled “T”" in run(two, "--normal-type", "T").stderr
    assert run(two, "--normal-type", "T cell").exit_code == 0
    assert is_right(two)


def test_the_command_finds_melanoma_cells_from_the_annotation(shared, tmp_path):
    path = shared / "labelled" / "melanoma_tirosh.h5ad"
    run = CliRunner().invoke(main, ["cnv", str(path), "--panel", "tumor", "-o", str(tmp_path / "out.csv")])
    assert run.exit_code == 0, run.output
    table, obs = pd.read_csv(tmp_path / "out.csv"), ad.read_h5ad(path).obs
    assert table["cell"].tolist() == obs.index.tolist()
    called, malignant = (table["cnv_status"] == "cnv").to_numpy(), obs["malignant"].to_numpy(bool)
    assert called[malignant].mean() >= 0.9
    assert called[~malignant].mean() <= 0.05


@pytest.mark.parametrize(("column", "message"), [("missing", "no column “missing”"), ("sample", "true or false")])
def test_the_command_refuses_a_bad_normal_column(tmp_path, column, message):
    arguments = ["cnv", str(demo_path("oligodendroglioma")), "--normal", column, "-o", str(tmp_path / "out.csv")]
    run = CliRunner().invoke(main, arguments)
    assert run.exit_code == 2
    assert message in run.stderr


def test_patients_are_checked_apart_unless_they_are_declared_one_sample(tmp_path):
    data = ad.read_h5ad(demo_path("oligodendroglioma"))
    data.obs["normal"] = ~data.obs["source_label"].str.startswith("malignant").to_numpy(bool)
    for given, expected in ((None, set(data.obs["sample"])), ("", {"all cells"})):
        roshi_core.infer_cnv(data, normal="normal", sample=given)
        found = set(data.uns["roshi_cnv"]["changes"]["sample"])
        assert found <= expected
        assert (len(found) > 1) == (given is None)
    with ad.settings.override(allow_write_nullable_strings=True):
        data.write_h5ad(tmp_path / "in.h5ad")
    run = CliRunner().invoke(main, ["cnv", str(tmp_path / "in.h5ad"), "--normal", "normal", "-o", tmp_path / "out.csv"])
    assert "Each group of “sample”" in run.stderr


def test_infer_cnv_writes_slots_that_can_be_saved(tmp_path):
    data = ad.read_h5ad(demo_path("oligodendroglioma"))
    data.X = sp.csr_matrix(sp.diags((np.arange(data.n_obs) > 0).astype(np.float32)) @ data.X)  # One empty cell.
    malignant = data.obs["source_label"].str.startswith("malignant").to_numpy(bool)
    data.obs["normal"] = ~malignant & (np.cumsum(~malignant) % 2 == 0) & (np.cumsum(~malignant) <= 40)
    result = roshi_core.infer_cnv(data, normal="normal", copy=True)
    assert "roshi_cnv_status" not in data.obs
    with ad.settings.override(allow_write_nullable_strings=True):
        result.write_h5ad(tmp_path / "out.h5ad")
    result = ad.read_h5ad(tmp_path / "out.h5ad")
    assert ((result.obs["roshi_cnv_status"] == "cnv") == malignant).mean() > 0.97
    assert result.obs["roshi_cnv_score"].between(0, 1).all()
    assert result.obsm["X_roshi_cnv"][malignant, :20].mean() < -0.05, "oligodendrogliomas lose 1p"
    assert result.uns["roshi_cnv"]["params"]["normal"] == "normal"
