import numpy as np
import pytest

from roshi_core.analysis.workbench.additions import suggest_additions
from roshi_core.analysis.workbench.audit import audit_markers, describe_markers
from roshi_core.analysis.workbench.list_flaws import list_flaws
from roshi_core.analysis.workbench.typed_genes import with_typed_genes
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.model.panel import CellType, Panel
from roshi_core.model.recipe import Recipe
from roshi_core.statistics.suggest import informative
from roshi_core.support.errors import InputError

LISTS = {
    "T": ["CD3D", "CD3E", "CD3G", "IL7R", "CD2", "LDHB"],
    "B": ["CD79A", "CD79B", "MS4A1", "BANK1", "TCL1A", "VPREB3"],
    "Myeloid": ["LYZ", "CD14", "FCN1", "CST3", "AIF1", "LST1"],
    "Platelet": ["PF4", "PPBP", "GP9", "TUBB1", "GNG11", "ITGA2B"],
}


def recipe_of(method="pooled", **changes):
    types = (CellType(name=name, markers=genes) for name, genes in (LISTS | changes).items())
    return Recipe(panel=Panel.of(types), method=method)


def with_marker(recipe, name, gene):
    return recipe.with_panel(recipe.panel.update(name, markers=(*recipe.panel[name].markers, gene)))


@pytest.mark.parametrize("name", ["Platelet", "Conventional dendritic cell"])
@pytest.mark.parametrize("gene", ["B2M", "ACTB", "CD74"])
def test_a_gene_of_most_cells_on_a_rare_list_comes_first(demo, pbmc_recipe, name, gene):
    assert demo.matrix[:, demo.genes.symbols.get_loc(gene)].nnz > demo.n_cells / 2
    table = describe_markers(demo, annotate_dataset(demo, with_marker(pbmc_recipe, name, gene)))
    assert list(table.loc[0, ["type", "gene", "verdict"]]) == [name, gene, "Common in other cells"]


def test_a_type_with_no_cells_gets_no_advice(demo):
    absent = CellType(name="Absent", parent="B", markers=("CD79A", "MS4A1", "ALB"), negative_markers=("CD74", "CD37"))
    recipe = recipe_of(Liver=["ALB", "APOA2"])
    annotation = annotate_dataset(demo, recipe.with_panel(recipe.panel.add(absent)))
    assert annotation.subtree_counts["Absent"] == annotation.subtree_counts["Liver"] == 0
    verdicts = describe_markers(demo, annotation).query("type == 'Absent'")["verdict"]
    assert set(verdicts) == {"Too few cells to judge"}
    assert not list_flaws(demo, annotation)


def test_typed_genes_stand_on_one_list_once(demo):
    old = CellType(name="B", markers=("MS4A1", "CD3D"), negative_markers=("CD19", "LYZ"))
    new = with_typed_genes(demo, "pooled", old, "ENSG00000156738, ms4a1, cd19, rna_CD3D(-), LYZ low, CD79A, cd79a")
    assert (new.markers, new.negative_markers) == (("MS4A1", "cd19", "CD79A"), ("LYZ", "CD3D"))
    new = with_typed_genes(demo, "pooled", old, "MS4A1, CD2-, CD74+", negative=True, removed=["LYZ"])
    assert (new.markers, new.negative_markers) == (("CD3D", "CD74"), ("CD19", "MS4A1", "CD2"))


def test_the_audit_counts_changes_and_names_rivals(demo):
    recipe = recipe_of(Platelet=[*LISTS["Platelet"], "MALAT1"], T=[*LISTS["T"], "HLA-DQA1", "NOSUCHGENE"])
    table = audit_markers(demo, recipe).set_index("gene")
    assert table.index[0] == "MALAT1"
    assert list(table.loc["HLA-DQA1", ["verdict", "rival", "specificity"]]) == ["Higher in a rival", "B", 0]
    assert list(table.loc["NOSUCHGENE", ["verdict", "changed"]]) == ["Not in the data", 0]
    assert table.loc["CD79A", "specificity"] > 0.9
    without = annotate_dataset(demo, recipe.with_panel(recipe.panel.update("T", markers=recipe.panel["T"].markers[1:])))
    assert table.loc["CD3D", "changed"] == np.count_nonzero(without.codes != annotate_dataset(demo, recipe).codes) > 0


def test_a_sample_estimates_the_changes(demo):
    exact, sampled = (audit_markers(demo, recipe_of("paper"), max_cells=size)["changed"] for size in (3000, 900))
    assert not exact.equals(sampled)
    assert sampled.sum() == pytest.approx(exact.sum(), rel=0.2)
    assert np.corrcoef(exact, sampled)[0, 1] > 0.95


@pytest.mark.parametrize("kind", ["short", "overlap", "lopsided"])
def test_each_flaw_is_found_and_its_fix_mends_it(demo, kind):
    padding = list(demo.genes.symbols[demo.matrix[:].getnnz(0) == 20][:30])
    markers = {"short": LISTS["B"][:3], "overlap": LISTS["B"] + LISTS["T"][:3], "lopsided": LISTS["B"] + padding}[kind]
    recipe = recipe_of("paper" if kind == "lopsided" else "pooled", B=markers)
    (flaw,) = list_flaws(demo, annotate_dataset(demo, recipe))
    assert flaw.kind == kind
    assert not list_flaws(demo, annotate_dataset(demo, recipe.with_panel(flaw.fixed)))
    assert set(flaw.fixed["B"].markers) >= set(LISTS["B"][:3])
    assert list(flaw.fixed["T"].markers) == LISTS["T"]


def test_additions_come_from_the_types_own_cells(demo):
    annotation = annotate_dataset(demo, recipe_of(B=LISTS["B"][1:], Mast=["TPSAB1", "CPA3"]))
    table = suggest_additions(demo, annotation, "B")
    assert table["gene"].iloc[0] == "CD79A"
    assert informative(demo)[table.index].all()
    assert set(table["gene"]).isdisjoint(LISTS["B"][1:])
    with pytest.raises(InputError, match="Too few cells"):
        suggest_additions(demo, annotation, "Mast")
