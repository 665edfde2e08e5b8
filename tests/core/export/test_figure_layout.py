"""Figures of a study with three conditions, measured as they are printed."""

import re
from dataclasses import replace
from functools import cache
from itertools import combinations

import anndata
import numpy as np
import pandas as pd
import pytest
from matplotlib.text import Text
from matplotlib.transforms import Affine2D

from roshi_core.export.citations import references, with_citations
from roshi_core.export.figures import make_figure, problem_of, report_figures
from roshi_core.export.figures.drawing import Drawing
from roshi_core.export.results import Results
from roshi_core.model.annotation import STATUS_LABELS, Annotation
from roshi_core.model.colours import CONDITION_COLOURS
from roshi_core.model.figure import Figure
from roshi_core.model.panel import CellType, Panel
from roshi_core.model.recipe import Recipe
from roshi_core.model.settings import Comparison
from roshi_core.read.load import dataset_from_anndata
from roshi_core.read.recipes.fit_recipe import fit_recipe
from roshi_core.support.errors import InputError
from tests.core.export.test_figures import drawn, texts_of

CONDITIONS = ["Vehicle", "Anti-CD20", "IFN-β"]
WORDS = ["terminally", "differentiated", "effector", "memory", "CD45RA-positive", "intraepithelial", "lymphocyte"]


@cache
def study_with(n_types, most_words=3, first_name="B cell"):
    """An island per type. The second condition has lost most of the first type, and the third is twice as large."""
    rng = np.random.default_rng(n_types)
    names = [
        first_name,
        *(" ".join([*rng.choice(WORDS, rng.integers(1, most_words + 1)), str(n)]) for n in range(1, n_types)),
    ]
    codes, arms = rng.integers(n_types, size=2400), rng.choice(3, 2400, p=[0.25, 0.25, 0.5])
    codes[(codes == 0) & (arms == 1) & (rng.random(2400) < 0.8)] = 1
    genes = [f"GENE{n}" for n in range(3 * n_types + 30)]
    counts = rng.poisson(
        1 + 8 * (np.arange(len(genes)) // 3 == codes[:, None]) + 4 * np.outer(arms == 2, np.arange(len(genes)) % 9 == 0)
    )
    obs = pd.DataFrame({"condition": np.array(CONDITIONS)[arms], "sample": 3 * arms + rng.integers(3, size=2400)})
    cells = anndata.AnnData(counts.astype(np.float32), obs.rename(index=str), pd.DataFrame(index=genes))
    recipe = Recipe(
        panel=Panel.of(CellType(name=name, markers=genes[3 * n : 3 * n + 3]) for n, name in enumerate(names))
    )
    annotation = Annotation(recipe, (*names, *STATUS_LABELS), codes.astype(np.uint16), np.zeros(2400, np.uint8), {})
    points = rng.uniform(0, 20, (n_types, 2))[codes] + rng.normal(0, 0.4, (2400, 2))
    return Results(dataset_from_anndata(cells), annotation, {}, points)


@pytest.fixture(scope="module")
def results():
    return study_with(4)


def with_recipe(results, recipe):
    return replace(results, annotation=replace(results.annotation, recipe=recipe))


def printed_texts(drawing, monkeypatch):
    """Each text that is drawn, with its outline in inches."""
    outlines, draw = {}, Text.draw

    def measuring(text, renderer):
        draw(text, renderer)
        if text.get_visible() and text.get_text().strip():
            angle, centre = text.get_rotation(), text.get_window_extent(renderer).get_points().mean(axis=0)
            text.set_rotation(0)
            half = (text.get_window_extent(renderer).size - (0, 0.2 * text.get_size() * renderer.dpi / 72)) / 2
            text.set_rotation(angle)
            place = Affine2D().scale(*half).rotate_deg(angle).translate(*centre).scale(1 / renderer.dpi)
            outlines[text] = place.transform([(-1, -1), (1, -1), (1, 1), (-1, 1)])

    with monkeypatch.context() as patch:
        patch.setattr(Text, "draw", measuring)
        drawing.render("png", 200)
    return [(text.get_text(), outline) for text, outline in outlines.items()]


def overlap(first, second):
    """Two rectangles overlap unless they lie apart along one of their sides."""
    sides = np.vstack([np.diff(first[:3], axis=0), np.diff(second[:3], axis=0)]).T
    first, second = first @ sides, second @ sides
    return ((first.min(axis=0) < second.max(axis=0)) & (second.min(axis=0) < first.max(axis=0))).all()


def assert_fit_to_print(drawing, width, monkeypatch):
    texts, size = printed_texts(drawing, monkeypatch), drawing.page.canvas.get_size_inches()
    assert size[0] * 25.4 == pytest.approx(width)
    assert len(texts) > 5
    assert not [text for text, outline in texts if (outline < 0).any() or (outline > size).any()]
    assert not [(a, b) for (a, first), (b, second) in combinations(texts, 2) if overlap(first, second)]


FIGURES = [
    {"kind": "map"},
    {"kind": "map", "split_by": "condition"},
    {"kind": "map", "colour_by": "gene"},
    {"kind": "dots"},
    {"kind": "heatmap", "group_by": "sample"},
    {"kind": "violins", "genes": ["GENE1", "GENE4"], "split_by": "condition"},
    {"kind": "proportions"},
    {"kind": "proportions", "split_by": "sample"},
    {"kind": "volcano"},
]


@pytest.mark.parametrize("choices", FIGURES, ids=lambda choices: "-".join(map(str, choices.values())))
@pytest.mark.parametrize(("n_types", "most_words", "width"), [(21, 3, 89), (3, 7, 57), (9, 5, 183)])
def test_no_text_overlaps_or_leaves_the_page(choices, n_types, most_words, width, monkeypatch):
    assert_fit_to_print(drawn(study_with(n_types, most_words), **choices, width=width), width, monkeypatch)


def test_what_cannot_fit_is_refused_with_a_width_that_does(monkeypatch):
    results = study_with(40)
    advice = problem_of(results, Figure(name="dots", kind="dots", width=89))
    width = int(re.search(r"needs a width of (\d+) mm", advice)[1])
    assert_fit_to_print(drawn(results, "dots", width=width), width, monkeypatch)
    with pytest.raises(InputError, match="height"):
        drawn(results, "dots", height=60).render("svg")


def test_a_figure_that_is_free_to_grow_is_checked_without_being_laid_out(results, monkeypatch):
    monkeypatch.setattr(Drawing, "drawn_on", lambda *_: pytest.fail("It was laid out."))
    assert [problem_of(results, figure) for figure in report_figures(results)] == ["", ""]
    assert "none of these genes" in problem_of(results, Figure(name="dots", kind="dots", genes=["NOSUCH"]))


@pytest.mark.parametrize("split_by", [None, "condition"])
def test_names_on_a_map_hide_no_type(split_by):
    results = study_with(8)
    axes = drawn(results, "map", split_by=split_by, width=183).page.canvas.axes[0]
    axes.figure.canvas.draw()
    dots = axes.collections[-1]
    spots, types = axes.transData.transform(dots.get_offsets()), dots.get_facecolor() @ (1, 256, 256**2, 0)
    hidden = [[box.contains(*spot) for spot in spots] for box in map(Text.get_window_extent, axes.texts)]
    assert len(axes.texts) >= 5
    assert pd.Series(np.any(hidden, axis=0)).groupby(types).mean().max() <= 0.15


def test_the_maps_of_a_split_have_equal_cells_or_say_that_they_do_not(results):
    equal, whole = (drawn(results, "map", split_by="condition", equal_cells=choice) for choice in (True, False))
    sizes = results.dataset.obs["condition"].value_counts()[CONDITIONS]
    assert [len(axes.collections[-1].get_offsets()) for axes in equal.page.canvas.axes] == [sizes.min()] * 3
    assert [len(axes.collections[-1].get_offsets()) for axes in whole.page.canvas.axes] == list(sizes)
    assert "numbers of cells differ" in whole.caption


def test_conditions_have_one_order_and_one_set_of_colours(results):
    def colours(results):
        choices = [{"kind": "map", "colour_by": "column", "column": "condition"}, FIGURES[5], FIGURES[6], FIGURES[8]]
        [found] = {tuple(drawn(results, **choice).colours.items()) for choice in choices}
        return found

    assert colours(results) == tuple(zip(CONDITIONS, CONDITION_COLOURS, strict=False))
    recipe = results.annotation.recipe.with_condition_order("condition", names=["Vehicle", "IFN-β"])
    changed = with_recipe(results, recipe.with_condition_colour("condition", "Anti-CD20", "#123456"))
    assert colours(changed) == (("Vehicle", "#0072b2"), ("IFN-β", "#d55e00"), ("Anti-CD20", "#123456"))


def test_the_report_has_every_pair_and_a_figure_keeps_its_own(results):
    last = Comparison(sample="sample", condition="condition", reference="Vehicle", case="IFN-β")
    kept = Figure(name="mine", kind="proportions", comparison=last.replace(case="Anti-CD20"))
    results = with_recipe(results, results.annotation.recipe.replace(comparison=last).with_figure(kept))
    tables = {figure.name: make_figure(results, figure).numbers() for figure in report_figures(results)}
    assert set(tables["Volcano"]["condition"]) == set(CONDITIONS[1:])
    assert set(tables["mine"]["condition"]) == set(CONDITIONS[:2])
    p = tables["Proportions"].query("type == 'B cell'").groupby("condition")["adjusted_p"].first()
    assert p["Anti-CD20"] < 0.01 < p["IFN-β"]


def test_a_dot_plot_groups_the_chosen_types_by_a_column(results):
    numbers = drawn(results, "dots", group_by="condition", types=["B cell"], genes=["GENE0"]).numbers()
    cells = results.dataset.obs["condition"][results.annotation.codes == 0].value_counts()
    assert numbers[["group", "cells"]].to_numpy().tolist() == [[name, cells[name]] for name in CONDITIONS]


def test_a_sheet_has_lettered_panels_and_a_caption(results, monkeypatch):
    recipe = results.annotation.recipe.with_figure(Figure(name="mine", kind="violins"))
    sheet = Figure(name="Sheet", kind="sheet", rows=[["Map", "mine"], ["Dot plot", "Proportions"]], width=183)
    drawing = make_figure(with_recipe(results, recipe), sheet)
    assert_fit_to_print(drawing, 183, monkeypatch)
    texts = texts_of(drawing.render("svg"))
    assert set("abcd") <= set(texts)
    assert "(d) Each dot is one “sample”" in " ".join(texts)
    assert "separate rows" in problem_of(with_recipe(results, recipe), sheet.replace(width=50))
    fitted = fit_recipe(recipe.with_figure(sheet).without_figure("mine"), results.dataset)
    assert fitted.recipe.figures[0].rows[0] == ("Map",)


def test_a_sheet_has_one_legend_for_the_map_and_the_bars_of_the_same_labels(results):
    recipe = results.annotation.recipe.with_figure(Figure(name="bars", kind="proportions", split_by="condition"))
    texts = texts_of(drawn(with_recipe(results, recipe), "sheet", rows=[["Map", "bars"]]).render("svg"))
    assert any(text.startswith("B cell (") for text in texts)
    assert texts.count("B cell") == 1  # On the map itself.


@pytest.mark.filterwarnings("ignore:Glyph")
def test_letters_that_the_font_lacks_come_from_another_or_are_named():
    page = drawn(study_with(3, first_name="の cell"), "map").page  # One of matplotlib's own fonts has this letter.
    assert page.fonts
    assert not page.warning
    assert "\U00016a40" in drawn(study_with(3, first_name="\U00016a40"), "map").page.warning


def test_a_named_method_is_cited_once_and_a_users_name_is_not():
    text = with_citations("Panel “Harmony”, aligned by Harmony. The Leiden algorithm (igraph); Prummer et al. (2023).")
    assert text == (
        "Panel “Harmony”, aligned by Harmony (Korsunsky et al. 2019). The Leiden algorithm (Traag et al. 2019; "
        "igraph); Prummer et al. (2023)."
    )
    assert [reference.split()[0] for reference in references(text)] == ["Korsunsky", "Prummer", "Traag"]
