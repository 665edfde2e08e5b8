import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import find_spec, module_from_spec

import anndata as ad
import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp

from roshi_core.knowledge.genes.positions import gene_positions
from roshi_core.methods.copy_number import shared_changes, ward_rule
from roshi_core.methods.copy_number.check import check_copy_number
from roshi_core.methods.copy_number.genome import place_genes
from roshi_core.methods.copy_number.normal_cells import NormalCells, WhichAreNormal
from roshi_core.methods.copy_number.ward import group_means
from roshi_core.read.load import dataset_from_anndata
from roshi_core.support.errors import Cancelled, InputError
from roshi_core.support.folders import demo_path
from roshi_core.support.sampling import some

T, B, STROMA, TUMOUR = range(4)


@pytest.fixture(scope="module")
def tissue(demo):
    """Makes four lineages that differ strongly in every gene, with 1p lost and 7 gained in the chosen cells."""
    genes = gene_positions(demo.genes).set_axis(demo.genes.symbols).dropna().sample(2500, random_state=0)
    genes = genes[~genes.index.duplicated()]
    lost = (genes["chromosome"] == "chr1") & (genes["start"] < 120e6)
    dosage = np.select([lost, genes["chromosome"] == "chr7"], [0.5, 1.5], 1)

    def make(lineage, carriers, seed=0):
        rng = np.random.default_rng(seed)
        means = rng.lognormal(1, 0.7, len(genes)) * rng.lognormal(0, 0.35, (4, len(genes)))
        counts = rng.poisson(means[lineage] * np.where(carriers[:, None], dosage, 1))
        data = ad.AnnData(sp.csr_matrix(counts, dtype=np.float32))
        data.var_names = genes.index
        return dataset_from_anndata(data)

    return make


LINEAGE = np.repeat([T, B, STROMA, TUMOUR], 30)


def as_normal(lineage, *chosen, known=True):
    names = np.array(["T", "B", "stroma", "tumour"])
    groups = pd.Categorical(names[lineage]).set_categories(names[list(chosen)])
    return NormalCells(groups, groups.codes, known)


LYMPHOCYTES = as_normal(LINEAGE, T, B)


def called(dataset, normal, **options):
    return (check_copy_number(dataset, normal, **options).table["cnv_status"] == "cnv").to_numpy()


def test_a_changed_lineage_is_called_and_an_equally_foreign_healthy_one_is_not(tissue):
    result = check_copy_number(tissue(LINEAGE, LINEAGE == TUMOUR), LYMPHOCYTES)
    assert ((result.table["cnv_status"] == "cnv") == (LINEAGE == TUMOUR)).all()
    assert ((result.table["cnv_score"] > 0.5) == (LINEAGE == TUMOUR)).all()
    changes = result.clones.query("evidence > 10").set_index("chromosome")
    assert np.sign(changes["shift"]).to_dict() == {1: -1, 7: 1}
    assert 100e6 < changes.loc[1, "end"] < 150e6


@pytest.mark.parametrize("seed", range(2))
def test_nothing_is_called_without_changes(tissue, seed):
    assert not called(tissue(LINEAGE, np.zeros(120, bool), seed), LYMPHOCYTES).any()


def test_a_small_clone_is_found_among_its_healthy_kin(tissue):
    carriers = np.arange(120) >= 114
    assert (called(tissue(LINEAGE, carriers), LYMPHOCYTES) == carriers).all()


def test_a_lymphoma_among_the_normal_cells_is_called_although_it_is_their_majority(tissue):
    lineage = np.repeat([T, B, STROMA], [15, 80, 15])
    result = check_copy_number(tissue(lineage, lineage == B), as_normal(lineage, T, B, STROMA))
    assert ((result.table["cnv_status"] == "cnv") == (lineage == B)).all()
    assert "80 of the normal cells" in result.notes[0]


@pytest.mark.parametrize("known", [True, False])
def test_two_types_that_differ_by_changes_raise_the_question_despite_a_few_wrong_labels(tissue, known):
    lineage = np.repeat([T, B], [40, 80])
    labels = np.where(np.arange(120) >= 113, T, lineage)
    with pytest.raises(WhichAreNormal) as question:
        check_copy_number(tissue(lineage, lineage == B), as_normal(labels, T, B, known=known))
    assert sorted(question.value.sides) == [["B"], ["T"]]


def test_a_lone_lineage_is_normal_only_if_the_user_or_the_other_labels_say_so(tissue):
    lineage = np.repeat([T, TUMOUR], 40)
    dataset, tumour = tissue(lineage, lineage == TUMOUR), lineage == TUMOUR
    with pytest.raises(WhichAreNormal, match="“T” and the other cells"):
        check_copy_number(dataset, as_normal(lineage, T, known=False))
    assert (called(dataset, as_normal(lineage, T, known=False), malignant=tumour) == tumour).all()
    assert (called(dataset, as_normal(lineage, T)) == tumour).all()


def test_the_healthy_minority_of_a_sorted_tumour_is_not_blamed(tissue):
    lineage = np.full(120, B)
    with pytest.raises(WhichAreNormal, match="Two groups of “B”"):
        check_copy_number(tissue(lineage, np.arange(120) >= 25), as_normal(lineage, B, known=False))


def test_another_sample_settles_which_side_is_normal(tissue):
    lineage = np.repeat([T, B, STROMA], 40)
    samples = pd.Series(np.where(lineage == STROMA, "biopsy", "blood"))
    normal = as_normal(lineage, T, B, STROMA, known=False)
    assert (called(tissue(lineage, lineage == B), normal, samples=samples) == (lineage == B)).all()


def test_samples_without_normal_cells_borrow_them_however_small(tissue):
    samples = pd.Series(np.where(LINEAGE == TUMOUR, "biopsy", "blood"), dtype=object)
    samples[60], samples[61:63] = None, "two cells"
    result = check_copy_number(tissue(LINEAGE, LINEAGE == TUMOUR), LYMPHOCYTES, samples=samples)
    assert ((result.table["cnv_status"] == "cnv") == (LINEAGE == TUMOUR)).all()
    assert "“biopsy”" in result.notes[0]
    assert "“blood”" not in result.notes[0]


@pytest.mark.parametrize("rule", ["shared", "paper"])
def test_a_summary_of_a_large_sample_gives_every_cell_its_call(tissue, monkeypatch, rule):
    monkeypatch.setattr(shared_changes if rule == "shared" else ward_rule, "MAX_TREE_CELLS", 50)
    dataset = tissue(LINEAGE, LINEAGE == TUMOUR)
    assert (called(dataset, LYMPHOCYTES, rule=rule, malignant=LINEAGE == TUMOUR) == (LINEAGE == TUMOUR)).all()


@pytest.fixture
def infercnvpy(monkeypatch):
    """Its inference without its packages' own modules, which import plots that fail beside scanpy 1.13."""
    [folder] = find_spec("infercnvpy").submodule_search_locations
    for name, path in (("infercnvpy", folder), ("infercnvpy.tl", f"{folder}/tl")):
        package = module_from_spec(ModuleSpec(name, None, is_package=True))
        package.__path__.append(path)
        monkeypatch.setitem(sys.modules, name, package)
    module = import_module("infercnvpy.tl._infercnv")
    monkeypatch.setattr(module, "process_map", lambda work, *chunks, **_: map(work, *chunks))
    return module


def test_profiles_are_those_of_infercnvpy(tissue, infercnvpy):
    cells = np.arange(120)
    genome = place_genes(tissue(LINEAGE, LINEAGE == TUMOUR), cells)
    genes = genome.genes.assign(chromosome="chr" + genome.genes["chromosome"].astype(str), start=genome.genes.index)
    obs = pd.DataFrame({"type": LINEAGE.astype(str)}).rename(index=str)
    data = ad.AnnData(genome.expression(cells), obs=obs, var=genes.rename(index=str))
    data.var_names = data.var_names.astype(object)  # infercnvpy cannot index pandas 3's own strings.
    infercnvpy.infercnv(data, reference_key="type", reference_cat=["0", "1"], dynamic_threshold=None, n_jobs=1)
    ours = genome.profiles(cells, group_means(np.array([LINEAGE == T, LINEAGE == B]), data.X))
    np.testing.assert_allclose(ours, data.obsm["X_cnv"].toarray(), atol=1e-3)
    firsts = {f"chr{number}": rows[0] for number, rows in genome.windows.groupby("chromosome").indices.items()}
    assert firsts == data.uns["cnv"]["chr_pos"]


def test_refusals_say_what_is_needed(tissue):
    dataset = tissue(LINEAGE, LINEAGE == TUMOUR)
    with pytest.raises(InputError, match=r"at least \d+ normal cells to compare with, and has 3"):
        check_copy_number(dataset, NormalCells.of_mask(np.arange(120) < 3))
    with pytest.raises(InputError, match="may be malignant"):
        check_copy_number(dataset, LYMPHOCYTES, rule="paper", malignant=np.zeros(120, bool))
    with pytest.raises(InputError, match="too many to be samples"):
        check_copy_number(dataset, LYMPHOCYTES, samples=pd.Series(range(120)))
    with pytest.raises(InputError, match=r"at least [\d,]+ expressed genes.*300 genes"):
        check_copy_number(
            dataset_from_anndata(ad.read_h5ad(demo_path("oligodendroglioma"))[:120, :300].copy()), LYMPHOCYTES
        )


def test_a_run_can_be_cancelled_midway(tissue):
    def cancel(share, step):
        if share > 0.5:
            raise Cancelled

    with pytest.raises(Cancelled):
        check_copy_number(tissue(LINEAGE, LINEAGE == TUMOUR), LYMPHOCYTES, progress=cancel)


def test_healthy_monocytes_are_not_called_and_the_papers_filters_drop_shallow_cells():
    data = ad.read_h5ad(demo_path())[:600].copy()
    normal = NormalCells.of_mask(~data.obs["source_label"].str.contains("Mono").to_numpy(bool))
    table = check_copy_number(dataset_from_anndata(data), normal, use_paper_filters=True).table
    shallow = (data.X.getnnz(axis=1) < 700) | (np.asarray(data.X.sum(axis=1)).ravel() < 1500)
    assert table["cnv_status"].tolist() == np.where(shallow, "filtered", "no_cnv").tolist()
    assert (table["cnv_score"].isna() == shallow).all()


def test_ten_normal_cells_do_not_make_a_tumour_of_healthy_marrow(shared):
    data = ad.read_h5ad(shared / "labelled" / "vangalen_bm.h5ad")
    few = np.isin(np.arange(data.n_obs), some(np.flatnonzero(data.obs["label"] == "cDC"), 10))
    assert not called(dataset_from_anndata(data), NormalCells.of_mask(few)).any()


@pytest.mark.parametrize(("name", "lineage"), [("mouse_cortex_zeisel", "neuron"), ("pancreas_baron_human", "beta")])
def test_a_foreign_healthy_lineage_is_not_called(shared, name, lineage):
    data = ad.read_h5ad(shared / "labelled" / f"{name}.h5ad")
    held_out = data.obs["truth"].str.startswith(lineage).to_numpy(bool)
    assert held_out.sum() > 30
    assert not called(dataset_from_anndata(data), NormalCells.of_mask(~held_out)).any()
