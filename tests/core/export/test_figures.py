import io
import re
from dataclasses import replace
from xml.etree import ElementTree

import anndata
import numpy as np
import pandas as pd
import pytest
from PIL import Image

import roshi_core
from roshi_core.export.figures import make_figure
from roshi_core.export.results import Results
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.model.figure import Figure
from roshi_core.model.label_groups import label_groups
from roshi_core.model.panel import Panel
from roshi_core.model.settings import Filters
from roshi_core.support.errors import InputError
from tests.core.export.conftest import NAMES


def drawn(results, kind, **choices):
    return make_figure(results, Figure(name="figure", kind=kind, **choices))


def texts_of(svg):
    return ["".join(text.itertext()) for text in ElementTree.fromstring(svg).findall(".//{*}text")]


def edited(results, recipe):
    return replace(results, annotation=annotate_dataset(results.dataset, recipe))


@pytest.mark.parametrize("kind", ["map", "dots", "heatmap", "violins", "proportions"])
def test_every_name_is_text_in_the_svg(awkward, awkward_labels, kind):
    texts = texts_of(drawn(awkward, kind).render("svg"))
    assert all(any(name in text for text in texts) for name in awkward_labels)


def test_the_pdf_has_the_chosen_size_and_fonts_that_can_be_edited(awkward):
    content = drawn(awkward, "map", split_by="donor", width=120, height=70).render("pdf")
    points = re.search(rb"/MediaBox \[ 0 0 ([\d.]+) ([\d.]+)", content).groups()
    assert [float(side) / 72 * 25.4 for side in points] == pytest.approx([120, 70])
    assert b"/FontFile2" in content
    assert b"/Type3" not in content


@pytest.mark.parametrize(("kind", "width"), [("dots", None), ("dots", 50), ("map", 89), ("violins", 183)])
def test_nothing_is_cut_off(awkward, kind, width):
    pixels = np.array(Image.open(io.BytesIO(drawn(awkward, kind, width=width).render("png", 150))))
    assert all((edge == 255).all() for edge in (pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]))


def test_a_split_map_draws_each_group_in_its_colour_and_panel(awkward):
    colours = (("a", "#ff0000"), ("b", "#0000ff"))
    drawing = drawn(awkward, "map", colour_by="column", column="donor", split_by="donor", colours=colours)
    for axes, (name, _), rgb in zip(drawing.page.canvas.axes, colours, ([1, 0, 0], [0, 0, 1]), strict=True):
        points, dots = awkward.coordinates[awkward.dataset.obs["donor"] == name], axes.collections[-1]
        assert axes.get_title() == f"{name} (60 cells)"
        assert (dots.get_facecolor()[:, :3] == rgb).all()
        for side in (0, 1):
            assert np.corrcoef(np.sort(dots.get_offsets()[:, side]), np.sort(points[:, side]))[0, 1] == pytest.approx(1)


def test_many_cells_and_groups_make_a_small_file_with_true_counts(awkward):
    rng, cells = np.random.default_rng(0), 200_000
    groups = np.arange(cells) % 100
    obs = pd.DataFrame({"group": pd.Categorical.from_codes(groups, [f"g{n}" for n in range(100)])})
    dataset = replace(awkward.dataset, matrix=awkward.dataset.matrix[:1, :1][np.zeros(cells, int)], obs=obs)
    annotation = replace(awkward.annotation, codes=np.zeros(cells, np.uint16))
    points = rng.normal(size=(100, 2))[groups] + rng.normal(scale=0.05, size=(cells, 2))
    svg = drawn(Results(dataset, annotation, {}, points), "map", colour_by="column", column="group").render("svg")
    assert len(svg) < 2_000_000
    assert {"The 72 largest groups", "g0 (2,000)"} <= set(texts_of(svg))


def test_the_dot_plots_numbers_equal_a_plain_count(awkward, awkward_labels):
    counts = awkward.dataset.matrix[:].toarray()
    logs = pd.DataFrame(np.log1p(counts / counts.sum(1, keepdims=True) * 1e4), columns=awkward.dataset.genes.symbols)
    numbers = drawn(awkward, "dots").numbers()
    for row in numbers.itertuples():
        values = logs.loc[np.array(awkward_labels) == row.type, row.gene]
        assert (row.cells, row.share_with_gene) == (len(values), pytest.approx((values > 0).mean()))
        assert row.mean_log_expression == pytest.approx(values.mean(), rel=1e-4)
    for number, name in enumerate(NAMES):
        genes = set(numbers.loc[numbers["marker_of"] == name, "gene"])
        assert len(genes) == 5
        assert genes <= {f"GENE{10 * number + n}" for n in range(10)}


def test_subtypes_get_bands_and_absent_types_do_not(demo, pbmc_recipe):
    annotation = annotate_dataset(demo, pbmc_recipe)
    numbers = drawn(Results(demo, annotation), "dots").numbers()
    with_cells = [name for name in pbmc_recipe.panel.names if annotation.subtree_counts[name]]
    assert list(numbers["marker_of"].unique()) == with_cells
    assert numbers["gene"].nunique() <= max(40, 2 * len(with_cells))


def test_a_label_outside_the_panel_leads_with_the_genes_that_a_reader_knows(demo, pbmc_recipe):
    cells = demo.keys_of(annotate_dataset(demo, pbmc_recipe).cells_of("B cell"))
    annotation = annotate_dataset(demo, pbmc_recipe.with_manual_label(cells, "Malignant"))
    numbers = drawn(Results(demo, annotation), "dots", depth=1).numbers()
    leading = numbers.groupby("marker_of")["gene"].first()
    assert leading["Malignant"] in ("MS4A1", "CD79A", "CD79B")
    assert leading["T cell"] == "CD3D"


def test_a_legend_nests_subtypes_and_a_row_without_one_is_named_so(awkward):
    recipe = awkward.annotation.recipe
    tree = Panel.of(t.replace(parent=NAMES[0]) if t.name in NAMES[1:3] else t for t in recipe.panel.types)
    codes = np.repeat(np.arange(6, dtype=np.uint16), 20)
    annotation = replace(awkward.annotation, recipe=recipe.replace(panel=tree), codes=codes)
    legend = drawn(replace(awkward, annotation=annotation), "map").keys[0].entries
    assert [(entry.text, entry.indent) for entry in legend[:2]] == [(f"{NAMES[0]} (60)", 0), (f"{NAMES[1]} (20)", 1)]
    assert label_groups(annotation, NAMES[:1]).cells.value_counts().to_dict() == {NAMES[0]: 60}
    counts = label_groups(annotation, [NAMES[1], NAMES[0]]).cells.value_counts()
    assert list(counts.items()) == [(NAMES[1], 20), (f"{NAMES[0]}, other", 40)]


def test_a_figure_of_the_recipe_keeps_its_order_and_follows_edits(awkward):
    figure = Figure(name="mine", kind="violins", types=NAMES[2::-1], genes=("gene11", "NOSUCH", "GENE2"))
    recipe = awkward.annotation.recipe.with_figure(figure).rename_type("T/NK", "T").without_type(NAMES[2])
    drawing = make_figure(edited(awkward, recipe), recipe.figures[0])
    assert drawing.numbers()[["gene", "type"]].to_numpy().tolist() == [
        [gene, name] for gene in ("GENE11", "GENE2") for name in ("T", NAMES[0])
    ]
    assert "Not in the data: NOSUCH" in drawing.caption


@pytest.mark.parametrize("kind", ["map", "dots", "violins", "proportions", "volcano"])
def test_nothing_to_draw_is_a_message(awkward, kind):
    with pytest.raises(InputError):
        drawn(edited(awkward, awkward.annotation.recipe.replace(filters=Filters(min_genes=1000))), kind)


def test_python_draws_a_saved_and_edited_anndata(awkward, tmp_path):
    adata = anndata.read_h5ad(awkward.dataset.source.paths[0])
    with pytest.raises(InputError, match="annotate first"):
        roshi_core.plot_dots(adata)
    roshi_core.annotate(adata, panel=awkward.annotation.recipe.panel, method="paper")
    adata.obs["roshi"] = adata.obs["roshi"].cat.rename_categories({"T/NK": "mine"})
    adata.obs["who"], adata.obs["arm"] = [f"d{n % 6}" for n in range(120)], ["control", "drug"] * 60
    adata[:100].copy().write_h5ad(tmp_path / "saved.h5ad")
    adata = anndata.read_h5ad(tmp_path / "saved.h5ad")

    figure = roshi_core.plot_map(adata, split_by="donor", palette={"mine": "red"}, save=tmp_path / "map.svg")
    assert [axes.get_title() for axes in figure.axes] == ["a (50 cells)", "b (50 cells)"]
    assert any(text.endswith("mine (20)") for text in texts_of((tmp_path / "map.svg").read_bytes()))
    roshi_core.plot_heatmap(adata, "GENE12", types=["mine"], save=tmp_path / "numbers.csv")
    assert pd.read_csv(tmp_path / "numbers.csv")[["type", "gene", "cells"]].to_numpy().tolist() == [
        ["mine", "GENE12", 20]
    ]
    roshi_core.plot_proportions(adata, sample="who", condition="arm", save=tmp_path / "shares.csv")
    shares = pd.read_csv(tmp_path / "shares.csv").set_index(["type", "sample"])["share"]
    assert shares["mine"].to_dict() == pytest.approx(
        (adata.obs["roshi"] == "mine").groupby(adata.obs["who"], observed=True).mean().to_dict()
    )
    with pytest.raises(InputError, match="font_size"):
        roshi_core.plot_violins(adata, font_size=100)
