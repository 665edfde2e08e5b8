import anndata as ad
import numpy as np
import pandas as pd
import pytest

from roshi_core.analysis.gates import in_gate, measure_named, measure_values, measures
from roshi_core.knowledge.antibodies import antibody_target, marker_target
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.model.antibodies import antibodies, file_columns
from roshi_core.model.recipe import Recipe
from roshi_core.read.load import dataset_from_anndata
from roshi_core.support.errors import InputError

SPELLINGS = {
    "CD4": [
        "CD4",
        "CD4.1",
        "CD4-1",
        "CD4 (2)",
        "Hu.CD4_RPA.T4",
        "Hu.CD4-RPA.T4",
        "CD4:SK3|CD4|AHS0032|pAbO",
        "A0072 anti-human CD4",
    ],
    "CD8": ["CD8a", "CD8A_ADT", "CD8α", "CD8a-TotalSeqC"],
    "CD3": ["CD3_TotalSeqB", "CD3e", "CD3-prot", "CD3-1", "CD3.2", "Hu.CD3-UCHT1", "Hu.CD3_UCHT1", "CD3-UCHT1"],
    "CD19": ["anti-CD19", "antiCD19"],
    "CD14": ["adt_CD14", "ADT-CD14"],
    "CD11c": ["CD11C", "CD11c-1", "HuMs.CD11c-S.HCL.3"],
    "CD45RA": ["CD45ra"],
    "CD62L": ["Cd62l"],
    "PD-1": ["PD1 (CD279)", "CD279", "PD-1_TotalSeqB"],
    "CD127": ["IL7Ralpha (CD127)"],
    "HLA-DR": ["HLA.DR", "MHCII (HLA-DR)"],
    "TIGIT": ["TIGIT_TotalSeqB", "TIGIT"],
    None: [
        *("HTO1", "Hashtag_3_TotalSeqB", "CMO301", "IgG1", "IgG2a_control_TotalSeqB", "Mouse-IgG2b", "Rat IgG1 κ"),
        *("IgG1.K.Isotype.Control", "CD19_g1", "sgRNA-CD4", "ERCC-00002", "chr1:100-200", "CD14 Mono", "CD4 T"),
    ],
}


def with_protein(protein):
    counts = np.random.default_rng(0).poisson(2, (len(protein), 3)).astype(np.float32)
    cells = ad.AnnData(counts, var=pd.DataFrame(index=["CD4", "CD8A", "LYZ"]))
    cells.obsm["protein"] = protein.set_axis(cells.obs_names)
    return dataset_from_anndata(cells)


def counts_of(*names):
    return pd.DataFrame(np.random.default_rng(1).negative_binomial(1, 0.02, (50, len(names))), columns=names)


def test_antibodies_are_found_under_their_usual_names():
    expected = {name: target for target, names in SPELLINGS.items() for name in names}
    assert {name: antibody_target(name) for name in expected} == expected
    assert [marker_target(name) for name in ("CD4", "anti-CD4", "CD8a_ADT", "CITED2")] == [None, "CD4", "CD8", None]


def test_counts_become_centred_log_ratios_within_each_cell():
    real = [f"CD{number}" for number in (2, 3, 4, 5, 7, 14, 19, 27)]
    counts = counts_of(*real, "IgG1", "HTO1", "CD55-1", "CD55-2")
    counts.loc[5:, ["CD55-1", "CD55-2"]] = 0  # Guides.
    expected = [np.log1p(row / np.exp(np.log1p(row).sum() / 8)) for row in counts[real].to_numpy()]
    found = antibodies(with_protein(counts))
    assert list(found) == real
    np.testing.assert_allclose(found, expected, rtol=1e-5)


def test_two_numbered_antibodies_against_one_protein_are_both_kept():
    assert sorted(antibodies(with_protein(counts_of("CD3-1", "CD3-2", "CD19")))) == ["CD19", "CD3", "CD3 (2)"]


def test_a_few_antibodies_are_centred_over_the_cells_and_normalised_ones_stay():
    counts = counts_of("CD4", "CD8a")
    expected = np.log1p(counts / np.exp(np.log1p(counts).mean()))
    np.testing.assert_allclose(antibodies(with_protein(counts)), expected, rtol=1e-5)
    np.testing.assert_allclose(antibodies(with_protein(expected)), expected, rtol=1e-5)


def test_maps_get_antibodies_normalised_and_other_features_as_they_are():
    dataset = with_protein(counts := counts_of("CD8a_TotalSeqB", "HTO1"))
    columns = file_columns(dataset)
    assert list(columns) == ["CD8 (antibody)", "HTO1"]
    np.testing.assert_array_equal(columns["CD8 (antibody)"], antibodies(dataset)["CD8"])
    np.testing.assert_array_equal(columns["HTO1"], counts["HTO1"])


def test_a_gate_on_an_antibody_and_the_gene_of_its_name():
    dataset = with_protein(counts_of("CD4", "CD8a"))
    known = measures(dataset, annotate_dataset(dataset, Recipe(method="paper")), {})
    protein, gene = (measure_values(dataset, known, name) for name in ("CD4 (antibody)", "CD4"))
    expected = (antibodies(dataset)["CD4"] >= 1) & (dataset.matrix[:, 0].toarray().ravel() == 0)
    assert expected.any()
    np.testing.assert_array_equal(in_gate((protein, (1, None)), (gene, (None, 0))), expected)
    with pytest.raises(InputError, match="no gene, antibody or measure"):
        measure_values(dataset, known, "CD19 (antibody)")


def test_a_typed_antibody_is_found_in_any_spelling_and_its_gene_stays_within_reach():
    dataset = with_protein(counts_of("CD4_TotalSeqB", "CD8a_TotalSeqB", "CD279_TotalSeqB"))
    known = measures(dataset, annotate_dataset(dataset, Recipe(method="paper")), {})
    for protein, spellings in {"CD4": ["CD4", "anti-CD4 "], "CD8": ["cd8", "CD8a"], "PD-1": ["pd1", "CD279"]}.items():
        assert {measure_named(dataset, known, typed) for typed in spellings} == {f"{protein} (antibody)"}
    for column, typed in enumerate(["CD4 (gene)", "CD8A", "lyz"]):
        values = measure_values(dataset, known, measure_named(dataset, known, typed))
        np.testing.assert_array_equal(values, dataset.log_expression(genes=[column]).toarray().ravel())
