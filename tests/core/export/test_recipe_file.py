import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest

from roshi_core.export.commands import python_lines, shell_command
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.model.dataset import Source
from roshi_core.model.method_rules import RULES
from roshi_core.model.panel import CellType
from roshi_core.model.settings import Filters, NeighbourSettings, ReadOptions, Thresholds
from roshi_core.read.load import load_dataset
from roshi_core.read.recipes.recipe_file import read_recipe_file, recipe_to_yaml
from roshi_core.support.errors import InputError

VERSION_1 = Path(__file__).parents[2] / "released" / "v1" / "every_setting.yaml"


def saved(folder, text):
    (folder / "recipe.yaml").write_text(text, encoding="utf-8")
    return folder / "recipe.yaml"


def test_version_1_is_read_for_good(demo):
    file = read_recipe_file(VERSION_1)
    recipe = file.recipe
    assert file.reading == ReadOptions(matrix="X", species="human")
    assert recipe.panel.path("γδ T") == ("T cell", "γδ T")
    assert not recipe.panel.is_on("γδ T")
    assert [recipe.thresholds(parent).p_value for parent in (None, "B cell", "T cell")] == [0.01, 0.05, 1e-5]
    assert (recipe.method, recipe.min_genes, recipe.filters.min_genes) == ("paper", 3, 200)
    assert annotate_dataset(demo, recipe).table()["decided_by"].value_counts()["manual_doublet"] == 1


def test_round_trip_keeps_text_that_yaml_would_interpret(awkward, pbmc_recipe, tmp_path):
    recipe = awkward.annotation.recipe
    recipe = recipe.with_panel(recipe.panel.add(CellType(name="null", markers=("NO", "1e5", "2024-03-01", "*a"))))
    recipe = recipe.with_manual_label(["007", "1.10"], "true").with_thresholds(None, Thresholds(p_value=1e-9, ratio=1))
    for original in (recipe, pbmc_recipe):
        assert read_recipe_file(saved(tmp_path, recipe_to_yaml(original))).recipe == original


def test_a_later_release_with_other_defaults_uses_the_recipes_thresholds(pbmc_recipe, tmp_path, monkeypatch):
    path, before = saved(tmp_path, recipe_to_yaml(pbmc_recipe)), pbmc_recipe.thresholds(None)
    monkeypatch.setitem(RULES, "pooled", replace(RULES["pooled"], first_level=Thresholds(p_value=0.9, ratio=0.9)))
    assert read_recipe_file(path).recipe.thresholds(None) == before


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("roshi_recipe: 1", "roshi_recipe: 99\nfuture: yes", "newer release"),
        ("roshi_recipe: 1", "", "not a recipe"),
        ("p_value: 0.01", "p_value: 7", "first_level > p_value"),
        ("min_genes: 3", "min_gens: 3", "min_gens"),
        ("name: B cell", "name: T cell", "already a type"),
        ("      parent: T cell", "      parent: γδ T", "subtypes of themselves"),
        ("label: doublet", "label: unknown", "no type"),
        ("[TRDC]", "[TRDC", "line"),
        ("[TRDC]", "[&a TRDC, *a]", "aliases"),
        ("[TRDC]", "[" * 100, "nesting"),
        ("[TRDC]", "[2024-13-45]", "not valid YAML"),
        ("[TRDC]", "!!python/tuple [TRDC]", "not valid YAML"),
    ],
)
def test_faults_are_refused_in_words(tmp_path, old, new, cause):
    with pytest.raises(InputError, match=cause):
        read_recipe_file(saved(tmp_path, VERSION_1.read_text(encoding="utf-8").replace(old, new)))


def test_a_file_cut_short_anywhere_is_refused(tmp_path):
    text = recipe_to_yaml(read_recipe_file(VERSION_1).recipe).strip()
    for length in [*range(0, len(text), 7), *range(len(text) - 15, len(text))]:
        with pytest.raises(InputError):
            read_recipe_file(saved(tmp_path, text[:length]))


@pytest.mark.parametrize("content", [b"", b"\x89HDF\r\n\x1a\n\xff\x00", b"- a\n- b"])
def test_other_files_are_refused(tmp_path, content):
    (tmp_path / "x.yaml").write_bytes(content)
    with pytest.raises(InputError, match="not a recipe"):
        read_recipe_file(tmp_path / "x.yaml")


def test_shown_command_and_python_lines_give_the_screens_labels(awkward, awkward_labels, tmp_path, monkeypatch):
    source = Source(awkward.dataset.source.paths, ReadOptions(matrix="reversed"))
    dataset = load_dataset(source)
    recipe = awkward.annotation.recipe.replace(
        method="pooled", filters=Filters(min_counts=195), neighbours=NeighbourSettings(count=5, seed=3)
    )
    on_screen = annotate_dataset(dataset, recipe).table().astype(str)
    assert on_screen["label"].iloc[-20:].isin([awkward_labels[0], "filtered"]).all()
    saved(tmp_path, recipe_to_yaml(recipe, source))
    monkeypatch.chdir(tmp_path)

    names = {}
    exec(python_lines(source, "recipe.yaml"), names)
    pd.testing.assert_frame_equal(names["labels"][on_screen.columns].astype(str), on_screen)

    windows = os.name == "nt"
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    command = shell_command(source, "recipe.yaml", "my labels.csv", windows=windows)
    subprocess.run([*(("powershell", "-Command") if windows else ("sh", "-c")), command], check=True)
    written = pd.read_csv("my labels.csv", keep_default_na=False)
    assert written["label"].str.removeprefix("'").tolist() == on_screen["label"].tolist()
    assert written["decided_by"].tolist() == on_screen["decided_by"].tolist()


def test_powershell_quoting():
    command = shell_command(Source((Path("-Bob's $x.h5ad"),)), "r.yaml", "a,b.csv", windows=True)
    assert command == "roshi annotate './-Bob''s $x.h5ad' --recipe r.yaml -o 'a,b.csv'"
