import pytest

from roshi_core.analysis.workbench.additions import suggest_additions
from roshi_core.analysis.workbench.audit import harmful_markers, marker_effects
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


def test_a_negative_marker_that_empties_its_type_comes_before_a_marker_of_other_cells(demo):
    naive = CellType(name="Naive", parent="B", markers=["FCER2", "TCL1A"], negative_markers=["CD79A"])
    markers = ["FCER1A", "CLEC10A", "CD1C", "S100A8"]
    dendritic = CellType(name="Dendritic", parent="Myeloid", markers=markers, defining_markers=["S100A8"])
    recipe = Recipe(panel=recipe_of().panel.add(naive).add(dendritic))
    annotation, findings = annotate_dataset(demo, recipe), harmful_markers(demo, recipe)
    assert [(found.cell_type, found.marker) for found in findings] == [("Naive", "CD79A"), ("Dendritic", "S100A8")]
    mended = annotate_dataset(demo, recipe.with_panel(recipe.panel.update("Naive", negative_markers=[])))
    assert findings[0].cells == mended.counts["Naive"] - annotation.counts["Naive"] > 40
    effect = marker_effects(demo, annotation, "Dendritic").iloc[0]
    assert (effect["marker"], effect["lost"]) == ("S100A8", pytest.approx(findings[1].cells, rel=0.6))


def test_no_true_marker_is_called_harmful(demo, pbmc_recipe, fitted_recipe):
    short = recipe_of(Liver=["ALB", "APOA2"], NK=["GNLY"], B=["CD79A", "MS4A1"])
    assert [harmful_markers(demo, recipe) for recipe in (pbmc_recipe, fitted_recipe, short)] == [[], [], []]


def test_a_removed_marker_neither_defines_nor_supports_its_type(demo):
    old = CellType(name="B", markers=("MS4A1", "CD79A"), defining_markers=("MS4A1", "CD79A"))
    old = old.replace(supporting_markers=("ENSG00000156738", "CD19", "BANK1", "CD22"))
    new = with_typed_genes(demo, "pooled", old, "cd19, BANK1-", removed=["MS4A1"])
    assert (new.markers, new.defining_markers, new.supporting_markers) == (("CD79A", "cd19"), ("CD79A",), ("CD22",))
    new = with_typed_genes(demo, "pooled", new, "CD79A", which="supporting_markers")
    assert (new.markers, new.defining_markers, new.supporting_markers) == (("cd19",), (), ("CD22", "CD79A"))


def test_typed_genes_stand_on_one_list_once(demo):
    old = CellType(name="B", markers=("MS4A1", "CD3D"), negative_markers=("CD19", "LYZ"))
    new = with_typed_genes(demo, "pooled", old, "ENSG00000156738, ms4a1, cd19, rna_CD3D(-), LYZ low, CD79A, cd79a")
    assert (new.markers, new.negative_markers) == (("MS4A1", "cd19", "CD79A"), ("LYZ", "CD3D"))
    new = with_typed_genes(demo, "pooled", old, "MS4A1, CD2-, CD74+", which="negative_markers", removed=["LYZ"])
    assert (new.markers, new.negative_markers) == (("CD3D", "CD74"), ("CD19", "MS4A1", "CD2"))


@pytest.mark.parametrize("kind", ["short", "overlap", "lopsided"])
def test_each_flaw_is_found_and_its_fix_mends_it(demo, kind):
    padding = list(demo.genes.symbols[demo.matrix[:].getnnz(0) == 20][:30])
    markers = {"short": LISTS["B"][:3], "overlap": LISTS["B"] + LISTS["T"][:3], "lopsided": LISTS["B"] + padding}[kind]
    recipe = recipe_of("paper", B=markers).replace(min_genes=3)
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
