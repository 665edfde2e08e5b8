import json

import pandas as pd
import pytest

from roshi_core.knowledge.genes.reference import current_symbols
from roshi_core.knowledge.genes.text import by_sign, split_genes
from roshi_core.read.markers.load import load_panel
from roshi_core.support.errors import InputError

EXPECTED = {"T cell": (("CD3D", "CD3E"), ()), "NK": (("GNLY", "NKG7"), ("CD3D", "CD3E"))}


@pytest.mark.parametrize(
    "form",
    ["{}-", "{}−", "{}⁻", "{} -", "{}(-)", "{} (–)", "{}[-]", "{}^-", "-{}", "!{}", "{} low", "{}low", "{}lo", "{}^lo",
     "{} (low)", "{}-low", "{}_neg", "{}neg", "{} negative", "{}-negative", "{}-ve", "{} dim", "{} absent", "{}↓",
     "{}-/low", "{}low/-", "not {}", "no {}", "low {}", "{} not expressed", "rna_{}-"],
)  # fmt: skip
@pytest.mark.parametrize("separator", [", ", "\n", "; "])
def test_every_way_to_write_a_negative_marker(form, separator):
    text = separator.join(["GNLY", form.format("CD3D"), form.format("Cd3e"), "NKG7+"])
    assert by_sign(split_genes(text)) == (("GNLY", "NKG7"), ("CD3D", "Cd3e"))


@pytest.mark.parametrize(
    "text",
    [
        "GNLY+NKG7+CD3D-CD3E-",
        "GNLY high NKG7(+) CD3D low CD3E low",
        "GNLYhi, NKG7 positive; negative: CD3D, CD3E",
        "GNLY, NKG7 (negative for CD3D and CD3E)",
        "GNLY and NKG7, but not CD3D, CD3E",
        "Negative markers:\nCD3D\nCD3E\nPositive markers:\nGNLY\nNKG7",
        "lacks CD3D, CD3E; expresses GNLY, NKG7, gnly",
        "no CD3D, GNLY, low CD3E, NKG7, CD8A+/-",
    ],
)
def test_signs_in_words(text):
    assert by_sign(split_genes(text)) == EXPECTED["NK"]


def test_bullets_are_no_signs():
    assert (
        split_genes("-CD3D\n-CD3E") == split_genes("- CD3D\n- CD3E") == split_genes("CD3D - CD3E") == ("CD3D", "CD3E")
    )


@pytest.mark.parametrize("species", ["human", "mouse"])
def test_no_gene_is_taken_for_a_sign(species):
    symbols = [symbol for symbol in current_symbols(species).values() if symbol.replace("-", "").isalnum()]
    changed = set(symbols) - set(split_genes(", ".join(symbols)))
    assert not changed


@pytest.mark.parametrize(
    "text",
    [
        'markers <- list(\n  "T cell" = c("CD3D", "CD3E"), # mine\n  NK = c("GNLY", "NKG7", "CD3D-", "CD3E-")\n)',
        "`T cell` <- c('CD3D', 'CD3E')\nNK <- list(positive = c('GNLY', 'NKG7'), negative = c('CD3D', 'CD3E'))",
        'm <- list()\nm[["T cell"]] <- c("rna_CD3D", "rna_CD3E")\nm$NK <- c("GNLY", "NKG7", "CD3D-", "CD3E-")',
        "marker_genes = {\n    'T cell': ['CD3D', 'CD3E',],\n    “NK”: ('GNLY', 'NKG7', 'CD3D low', 'CD3E low'),\n}",
        json.dumps({"T cell": ["CD3D", "CD3E"], "NK": {"markers": ["GNLY", "NKG7"], "negative": ["CD3D", "CD3E"]}}),
        "T cell:\n  positive: CD3D, CD3E\nNK:\n  positive: GNLY, NKG7\n  negative: CD3D, CD3E",
        "- T cell = CD3D, CD3E\n- NK = GNLY, NKG7\n- NK (negative) = CD3D, CD3E",
        "T cell,NK,NK negative\nCD3D,GNLY,CD3D\nCD3E,NKG7,CD3E",
        "gene;T cell;NK\nCD3D;+;−\nCD3E;+;-\nGNLY;;+\nNKG7;;+",
        pd.DataFrame({"T cell": [1, 1, 0, 0], "NK": [-1, -1, 1, 1]}, ["CD3D", "CD3E", "GNLY", "NKG7"]).to_csv(),
    ],
)
def test_code_and_tables_give_the_same_lists(tmp_path, text):
    (tmp_path / "markers.txt").write_text(text, encoding="utf-8")
    assert {t.name: (t.markers, t.negative_markers) for t in load_panel(tmp_path / "markers.txt").types} == EXPECTED


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('list(T = c("CD3D"), B = c("CD19"', "never closed"),
        ('list(T = c("CD3D"), T = c("CD19"))', "two lists"),
        ('list(T = c("CD3D"), c("CD19"))', "no type's list"),
        ("x = " + "[" * 100, "too deeply"),
    ],
)
def test_broken_code_is_refused_in_words(tmp_path, text, words):
    (tmp_path / "markers.R").write_text(text)
    with pytest.raises(InputError, match=words):
        load_panel(tmp_path / "markers.R")


@pytest.mark.parametrize(
    ("text", "markers", "negative_markers"),
    [
        ("GNLY, CD3D (CD3)-, IL7R(CD127) -", "GNLY", "CD3D CD3 IL7R CD127"),
        ("CD3D- (CD3), FCGR3A (CD16) low, not CD19 (B4); NCAM1 (CD56)+", "NCAM1 CD56", "CD3D CD3 FCGR3A CD16 CD19 B4"),
        ("GNLY, (CD3D, CD3E)-, NKG7", "GNLY NKG7", "CD3D CD3E"),
        ("CD3ε-CD8α+", "CD8α", "CD3ε"),
        ("CD3D-NKG7+", "NKG7", "CD3D"),
        ("Lin-HLA-DRA-NKX2-1+, CD14-LYZ-GNLYhi", "NKX2-1 GNLY", "Lin HLA-DRA CD14 LYZ"),
        ("MT-CO1+, NME1-NME2+, PD-1+, anti-CD3-", "MT-CO1 NME1-NME2 PD-1", "anti-CD3"),
        ("XCL1/2, CD3D/E-, CD4/CD14", "XCL1 XCL2 CD4 CD14", "CD3D CD3E"),
        ("IL6|NM_000600.4|Reference_end", "IL6", ""),
    ],
)
def test_names_as_papers_and_assays_write_them(text, markers, negative_markers):
    assert by_sign(split_genes(text)) == (tuple(markers.split()), tuple(negative_markers.split()))
