import base64
import json
import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from click.testing import CliRunner

from roshi_core.analysis.review.evidence import evidence_by_type
from roshi_core.analysis.review.origins import origin_sentences
from roshi_core.cli import main
from roshi_core.export.methods import methods_paragraph
from roshi_core.export.report import report_html
from roshi_core.knowledge.atlas import atlas_types
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.model.panel import CellType, Panel
from roshi_core.model.settings import Filters, Review, Thresholds
from roshi_core.read.markers.builtin import builtin_panel
from tests.core.export.conftest import NAMES

NOTE = "</script><script>alert(1)</script> **sure** {{ 7 * 7 }}"


@pytest.fixture(scope="module")
def page(awkward):
    recipe = awkward.annotation.recipe.with_review(Review(type="T/NK", note=NOTE, checked_cells=20))
    recipe = recipe.with_review(Review(type=NAMES[0], checked_cells=20)).rename_type("T/NK", "</script>T")
    results = replace(awkward, annotation=annotate_dataset(awkward.dataset, recipe))
    return BeautifulSoup(report_html(results), "html.parser")


def test_it_is_complete_in_itself_and_keeps_text_as_text(page):
    assert all(tag["src"].startswith("data:") for tag in page.select("[src]"))
    assert all(tag["href"][0] == "#" and page.find(id=tag["href"][1:]) for tag in page.select("[href]"))
    assert not re.search(r"https?://|url\(", str(page))
    assert len(page.select("script")) == 2
    assert page.blockquote.text == NOTE
    assert {"cnv_status", "classifier_label"} <= {heading.text for heading in page.select("h3")}


def test_every_type_has_a_card_with_its_mark(page):
    cards = {card.h3.text: card for card in page.select(".card")}
    assert list(cards) == [NAMES[0], "</script>T", *NAMES[2:], "@doublet"]
    marks = [card.header.select("span")[-1].text for card in cards.values()]
    assert marks[:3] == ["Approved when it had 20 cells", "✓ Approved", "Not approved"]
    assert {cell.text for cell in cards["</script>T"].select("td.gene")} == {f"GENE{n}" for n in range(10, 20)}


def test_the_map_holds_each_cell_with_its_label_and_place(page, awkward, awkward_labels):
    data = json.loads(page.find(id="map-data").string)
    x, codes = (np.frombuffer(base64.b64decode(text), "<u2") for text in (data["x"], data["layers"][0]["codes"]))
    cells = awkward.dataset.cell_names.get_indexer(data["names"])
    shown = [data["layers"][0]["groups"][code - 1]["name"].replace("</script>T", "T/NK") for code in codes]
    assert shown == np.array(awkward_labels)[cells].tolist()
    assert np.corrcoef(x, awkward.coordinates[cells, 0])[0, 1] == pytest.approx(1)


def test_evidence_reaches_every_depth_and_equals_a_plain_count(demo, pbmc_recipe):
    annotation = annotate_dataset(demo, pbmc_recipe)
    cards, panel = evidence_by_type(demo, annotation), pbmc_recipe.panel
    assert [card.name for card in cards] == [name for name in panel.names if annotation.subtree_counts[name]]
    card = max((card for card in cards if card.siblings and panel[card.name].parent), key=lambda card: card.cells)
    cells, siblings = annotation.cells_of(card.name), annotation.cells_of(*card.siblings)
    seen = demo.matrix[:, card.markers.index].toarray() > 0
    np.testing.assert_allclose(card.markers["share"], seen[cells].mean(axis=0))
    np.testing.assert_allclose(card.markers["share_against"], seen[siblings].mean(axis=0))
    others = [other.name for other in panel.children(panel[card.name].parent) if other.name != card.name]
    close = {name: np.mean(annotation.score(name)[cells] >= annotation.score(card.name)[cells] / 2) for name in others}
    assert card.rival.close_share == pytest.approx(close[card.rival.name]) == max(close.values())


def test_a_type_from_one_sample_is_flagged(awkward):
    obs = awkward.dataset.obs.assign(sample=["lone"] * 20 + ["a", "b"] * 50).astype("category")
    cards = evidence_by_type(replace(awkward.dataset, obs=obs), awkward.annotation, NAMES[:2])
    assert [(card.samples.max(), card.is_from_one_sample) for card in cards] == [(18, True), (10, False)]


def test_without_samples_a_card_gives_the_mix_of_conditions(awkward):
    obs = pd.DataFrame({"condition": pd.Categorical(["a"] * 5 + ["b"] * 115)}, awkward.dataset.obs.index)
    [card] = evidence_by_type(replace(awkward.dataset, obs=obs), awkward.annotation, NAMES[:1])
    assert card.samples.to_dict() == {"a": 3, "b": 15}


def test_methods_paragraph_states_the_settings_in_use(awkward):
    recipe = awkward.annotation.recipe.with_thresholds(None, Thresholds(p_value=0.003, ratio=0.25))
    recipe = recipe.replace(filters=Filters(min_counts=200))
    filtered = (awkward.dataset.matrix[:].sum(1) < 200).sum()
    methods = methods_paragraph(replace(awkward, annotation=annotate_dataset(awkward.dataset, recipe)))
    for words in ("above 0.003", "above 0.25", f"at least 200 counts; {filtered} were", "Copy number was inferred."):
        assert words in methods
    assert "supplied by the user" in methods


def test_filtered_cells_are_in_no_share_and_a_type_without_markers_has_no_list(awkward):
    recipe = awkward.annotation.recipe.with_set_aside(awkward.dataset.keys_of(slice(100, 120)), "low quality")
    recipe = recipe.with_new_type(CellType(name="Mine")).with_manual_label(["cell-1", "cell-2"], "Mine")
    results = replace(awkward, annotation=annotate_dataset(awkward.dataset, recipe))
    page = BeautifulSoup(report_html(results), "html.parser")
    rows = {row.td.text.strip(): row.select("td")[2].text for row in page.select("#labels tr")[1:]}
    assert (rows["T/NK"], rows["Mine"]) == ("20.0%", "2.0%")
    assert "assigned to 100 cells" in page.find(id="methods").text
    assert "Mine" not in origin_sentences(builtin_panel("pbmc", "human").add(CellType(name="Mine")))


def test_methods_say_which_model_written_lists_the_user_changed():
    first, second = list(atlas_types().values())[:2]
    panel = Panel.of(
        CellType(name=t.name, markers=t.markers, negative_markers=t.negative_markers) for t in (first, second)
    )
    assert re.search("model-written.*unchanged", origin_sentences(panel.rename(first.name, "Renamed")))
    panel = panel.update(second.name, markers=(*second.markers[1:], "XIST")).add(CellType(name="Mine", markers=("A",)))
    assert f"changed the lists of {second.name} (added XIST; removed {second.markers[0]})." in origin_sentences(panel)
    assert origin_sentences(panel).endswith("supplied the lists of Mine.")


def test_the_origin_of_lists_does_not_go_by_the_panels_name():
    mouse = builtin_panel("pbmc", "mouse").replace(name="Mine")
    assert re.search("model-written.*unchanged", origin_sentences(mouse))
    edited = Panel.of(kind.replace(markers=(*kind.markers, "XIST")) for kind in mouse.types)
    assert re.search("model-written.*No list equals", origin_sentences(edited))
    foreign = Panel.of([CellType(name="B cell", markers=("CD79A", "CD19"))], "pbmc")
    assert origin_sentences(foreign) == "The lists were supplied by the user."


def test_the_command_writes_the_report(awkward, tmp_path):
    (tmp_path / "lists.gmt").write_text(
        "".join(f"type{n}\tna\t" + "\t".join(f"GENE{n}{g}" for g in range(9)) + "\n" for n in (1, 2))
    )
    data, output = str(awkward.dataset.source.paths[0]), tmp_path / "report.html"
    run = CliRunner().invoke(
        main, ["annotate", data, "--panel", str(tmp_path / "lists.gmt"), "--method", "paper", "-o", str(output)]
    )
    assert run.exit_code == 0, run.output
    page = BeautifulSoup(output.read_bytes(), "html.parser")
    assert [card.h3.text for card in page.select(".card")] == ["type1", "type2"]
    assert CliRunner().invoke(main, ["cnv", data, "-o", str(output)]).exit_code == 2
