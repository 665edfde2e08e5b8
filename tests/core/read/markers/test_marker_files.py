import csv

import openpyxl
import pandas as pd
import pytest

from roshi_core.export.marker_files import panel_to_gmt, panel_to_scroshi
from roshi_core.knowledge.genes.text import split_genes
from roshi_core.model.panel import CellType, Panel
from roshi_core.read.markers.builtin import builtin_panel
from roshi_core.read.markers.lists import add_types
from roshi_core.read.markers.load import load_panel, read_marker_file
from roshi_core.support.errors import InputError

LISTS = {"T cell": ("CD3D", "CD3E", "CD2"), "γδ T/NK": ("TRDC", "NKG7")}
LAYOUTS = {
    "sets.gmt": "T cell|na|CD3D|CD3E|CD2\nγδ T/NK|from a paper|TRDC|NKG7",
    "bare.gmt": "T cell|CD3D|CD3E|CD2\nγδ T/NK|TRDC|NKG7",
    "sets.gmx": "T cell|γδ T/NK\nfrom a paper|na\nCD3D|TRDC\nCD3E|NKG7\nCD2",
    "blank.gmx": "T cell|γδ T/NK\n|\nCD3D|TRDC\nCD3E|NKG7\nCD2",
    "wide.csv": "T cell|γδ T/NK\nCD3D|TRDC\nCD3E|NKG7\nCD2|NA",
    "numbered.csv": "|T cell|γδ T/NK\n0|CD3D|TRDC\n1|CD3E|NKG7\n2|CD2|",
    "long.csv": "Gene|Cell Type\nCD3D|T cell\nTRDC|γδ T/NK\nCD3E|t cell\nNKG7|γδ T/NK\nCD2|T cell",
    "merged.csv": "type|gene\nT cell|CD3D\n|CD3E\n|CD2\nγδ T/NK|TRDC\n|NKG7",
    "joined.csv": "type|markers|source\nT cell|CD3D CD3E CD2|a paper\nγδ T/NK|TRDC NKG7|a book",
    "across.csv": "type|markers\nT cell|CD3D|CD3E|CD2\nγδ T/NK|TRDC|NKG7",
    "headless.txt": "T cell|CD3D\nT cell|CD3E\nT cell|CD2\nγδ T/NK|TRDC\nγδ T/NK|NKG7",
    "reversed.txt": "CD3D|T cell\nCD3E|T cell\nCD2|T cell\nTRDC|γδ T/NK\nNKG7|γδ T/NK",
    "german.csv": "Zelltyp|Gen\nT cell|CD3D CD3E CD2\nγδ T/NK|TRDC NKG7",
    "grid.csv": "Gene|T cell|γδ T/NK|other\nCD3D|1|0|0\nCD3E|1|0|0\nCD2|1.0|0|0\nTRDC|0|1|0\nNKG7|0|1|0",
    "ticks.csv": "|CD3D|CD3E|CD2|TRDC|NKG7\nT cell|x|x|x\nγδ T/NK||||x|x",
    "seurat.csv": "p_val|avg_log2FC|cluster|gene\n0|1|T cell|CD3E\n0|2|T cell|CD3D\n0|-9|T cell|LYZ\n"
    "1e-9|5|T cell|CD2\n0.5|7|T cell|CD4\n0|2|γδ T/NK|TRDC\n0|1|γδ T/NK|NKG7",
    "scanpy.csv": "group|names|scores|pvals_adj\nT cell|CD3D|9|0\nT cell|CD3E|8|0\nT cell|CD2|7|0\n"
    "T cell|LYZ|-9|0\nγδ T/NK|NKG7|5|0\nγδ T/NK|TRDC|6|0",
}


def written(folder, name, text):
    (folder / name).write_bytes(text.encode())
    return folder / name


def lists_of(panel):
    return {cell_type.name: cell_type.markers for cell_type in panel.types}


@pytest.fixture
def samples(shared):
    return shared / "formats" / "markers"


@pytest.mark.parametrize("name", LAYOUTS)
def test_every_layout_gives_the_same_lists_however_it_was_saved(tmp_path, name):
    text = LAYOUTS[name]
    untidy = "\ufeffMy markers\r\n\r\n" + text.replace("|", " ; ").replace("\n", ";\r\n;;\r\n")
    for form in (text.replace("|", "\t"), text.replace("|", ","), untidy):
        assert lists_of(load_panel(written(tmp_path, name, form))) == LISTS


def test_a_workbook_with_a_sheet_per_type(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Made for the lung study"])
    for title, genes in {"T": ["gene", "CD3D", "CD3E"], "B": ["CD19", "MS4A1"]}.items():
        sheet = book.create_sheet(title)
        for gene in genes:
            sheet.append([gene])
    book.save(tmp_path / "book.xlsx")
    file = read_marker_file(tmp_path / "book.xlsx")
    assert lists_of(file.panel()) == {"T": ("CD3D", "CD3E"), "B": ("CD19", "MS4A1")}
    assert file.notes == ("The sheet “Sheet” was left out.",)


def test_parents_negative_markers_and_ids(tmp_path):
    text = "type,parent,markers,negative markers\nHelper,T cells,CD4+ CD8A-,\nKiller,t cells,CD8A,CD4\nB,none,CD19,"
    panel = load_panel(written(tmp_path, "a.csv", text))
    assert [(t.name, t.parent, t.markers, t.negative_markers) for t in panel.types] == [
        ("B", None, ("CD19",), ()),
        ("T cells", None, ("CD4", "CD8A"), ()),
        ("Helper", "T cells", ("CD4",), ("CD8A",)),
        ("Killer", "T cells", ("CD8A",), ("CD4",)),
    ]
    assert panel.ontology_id("Helper") == "CL:0000084"


def test_split_genes():
    text = 'c("CD3D", "HLA‑DRA");CD3D\tRP11-34P13.3 | 2-Sep\n[\'Lyz2\'] CD4/CD8A NA - 9/2/2021'
    assert split_genes(text) == ("CD3D", "HLA-DRA", "RP11-34P13.3", "2-Sep", "Lyz2", "CD4", "CD8A", "9/2/2021")


def test_a_hierarchy_keeps_only_its_lists_in_its_order(tmp_path):
    markers = written(tmp_path, "a.gmt", "".join(f"{name}\tna\tCD4\n" for name in "ABCDEF"))
    table = written(tmp_path, "h.csv", "Major,Subtype\nC,E\nF,none\nA,D, C\n")
    tree = [(t.name, t.parent) for t in load_panel(markers, table).types]
    assert tree == [("F", None), ("A", None), ("D", "A"), ("C", "A"), ("E", "C")]
    for text, words in [("A,G", "names “G”"), ("A,C\nB,C", "under two types"), ("A,B\nB,A", "themselves")]:
        with pytest.raises(InputError, match=words):
            load_panel(markers, written(tmp_path, "h.csv", f"Major,Subtype\n{text}"))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("gene,c1,c2\nCD3D,1,0\nCD4,0,2", "no marker lists"),
        ("Major\tSubtype\nT\tnone", "is a hierarchy table"),
        ("T,,B\nCD3D,NKG7,CD19\nCD3E,GNLY,MS4A1", "Column 2 holds genes"),
        ("type,gene,parent\nA,CD4,B\nA,CD2,C", "more than one parent"),
        ("avg_logFC,gene\n-1,CD4", "up-regulated"),
        ("Dear colleague\nhere are the lists", "no marker lists"),
    ],
)
def test_what_is_not_a_marker_file_is_refused_in_words(tmp_path, text, words):
    with pytest.raises(InputError, match=words):
        load_panel(written(tmp_path, "a.csv", text))


def test_a_wrong_name_lists_the_builtin_panels():
    assert load_panel("PBMC") == builtin_panel("pbmc")
    with pytest.raises(InputError, match="pbmc, immune"):
        load_panel("blood")


def test_adding_keeps_the_panel_and_joins_lists_of_one_name():
    existing = Panel.of([CellType(name="T", markers=("CD3D",), negative_markers=("CD19",)), CellType(name="B")])
    new = Panel.of([CellType(name="t", markers=("CD2", "CD19")), CellType(name="Treg", parent="t"), CellType(name="X")])
    joined = add_types(existing, new, "B")
    assert [(t.name, t.parent) for t in joined.types] == [("T", None), ("Treg", "T"), ("B", None), ("X", "B")]
    assert joined["T"] == existing["T"].replace(markers=("CD3D", "CD2"))


def test_written_files_are_read_back(tmp_path):
    panel = builtin_panel("pbmc").update("B cell", enabled=False).rename("CD4 T cell", 'CD4, "helper"')
    on = {name: genes for name, genes in lists_of(panel).items() if panel.is_on(name)}
    gmt = panel_to_gmt(panel)
    assert {row[0]: tuple(row[2:]) for row in (line.split("\t") for line in gmt.splitlines())} == on
    assert lists_of(load_panel(written(tmp_path, "a.gmt", gmt))) == on

    markers, table = panel_to_scroshi(panel)
    assert table.splitlines()[0] == "Major\tSubtype"
    back = load_panel(written(tmp_path, "b.gmt", markers), written(tmp_path, "b.tsv", table))
    assert [(t.parent, t.markers, t.ontology_id) for t in back.types] == [
        (t.parent, t.markers, t.ontology_id) for t in panel.types if t.name in on and len(panel.path(t.name)) <= 2
    ]


def test_gmt_sample(samples):
    rows = [line.split("\t") for line in (samples / "besca_sigs.gmt").read_text().splitlines()]
    expected = {row[0]: tuple(dict.fromkeys(filter(None, map(str.strip, row[2:])))) for row in rows}
    assert lists_of(load_panel(samples / "besca_sigs.gmt")) == expected
    assert len(expected) == 126


def test_gmx_sample_and_its_hierarchy(samples):
    gmx = samples / "celltype_list_melanoma.gmx"
    table = pd.read_csv(gmx, sep="\t", skiprows=[1], dtype=str)
    assert lists_of(load_panel(gmx)) == {name: tuple(table[name].dropna().str.strip().unique()) for name in table}
    panel = load_panel(gmx, samples / "celltype_config_melanoma.tsv")
    assert (table.shape[1], len(panel.children(None)), len(panel.children("T.cells_melanoma_Tirosh16"))) == (42, 10, 11)


def test_panglao_sample(samples):
    path = samples / "PanglaoDB_markers_27_Mar_2020.tsv"
    file, table = read_marker_file(path), pd.read_csv(path, sep="\t", quoting=csv.QUOTE_NONE)
    assert (len(file.panel().types), file.species) == (178, ["human", "mouse"])
    part = table[(table["organ"] == "Pancreas") & table["species"].str.contains("Hs")]
    expected = {name: tuple(genes.unique()) for name, genes in part.groupby("cell type")["official gene symbol"]}
    assert lists_of(file.panel(["Pancreas"], "human")) == expected


def test_sctype_sample(samples):
    file, table = read_marker_file(samples / "ScTypeDB_full.xlsx"), pd.read_excel(samples / "ScTypeDB_full.xlsx")
    panel = file.panel()
    assert (len(file.lists), len(file.tissues)) == (268, 16)
    assert len(panel.types) == len(table.drop_duplicates(["tissueType", "cellName"]))
    assert "Mast cells (Pancreas)" in panel
    for row in table.fillna("").query("tissueType == 'Pancreas'").itertuples():
        cell_type = file.panel(["Pancreas"])[row.cellName]
        assert set(cell_type.markers) == set(row.geneSymbolmore1.replace(" ", "").split(",")) - {""}
    assert any(cell_type.negative_markers for cell_type in file.panel(["Immune system"]).types)


def test_cellmarker_sample(samples):
    file = read_marker_file(samples / "Cell_marker_Mouse.xlsx")
    # The file's 1,434 names include some that differ only in letter case or spaces.
    assert (len(file.panel().types), file.species) == (1419, ["mouse"])
    myoblast = file.panel(["Abdomen"])["Myoblast"]
    assert (myoblast.markers[0], myoblast.ontology_id) == ("Myod1", "CL:0000056")
    assert file.panel(["Abdomen"]).types[0].markers[0] == "Ccn4"  # The symbol, not the paper's Wisp1.
    assert "MAC-1" in {gene for entry in file.lists for gene in entry.markers}


def test_seurat_samples(samples):
    table = pd.read_csv(samples / "FindAllMarkers_GSE72056.csv")
    rising = table.query("avg_logFC > 0 and p_val_adj <= 0.05").sort_values(
        ["p_val", "avg_logFC"], ascending=[True, False]
    )
    expected = {str(cluster): tuple(genes[:25]) for cluster, genes in rising.groupby("cluster")["gene"]}
    assert lists_of(load_panel(samples / "FindAllMarkers_GSE72056.csv")) == expected
    assert len(expected) == 6
    (only,) = read_marker_file(samples / "FindMarkers_no_cluster_column.csv").panel(top=10).types
    assert len(only.markers) == 10


def test_scanpy_sample(samples):
    table = pd.read_csv(samples / "scanpy_pbmc_3k.csv")
    expected = {str(group): tuple(table[f"{group}_n"][:25]) for group in range(8)}
    assert lists_of(load_panel(samples / "scanpy_pbmc_3k.csv")) == expected


def test_garnett_samples(samples):
    panel = load_panel(samples / "garnett_pbmc_test.txt")
    assert [(t.name, t.parent, t.markers) for t in panel.types] == [
        ("B cells", None, ("CD19", "MS4A1", "CD79A")),
        ("T cells", None, ("CD3D", "CD3E", "CD3G")),
        ("CD4 T cells", "T cells", ("CD4", "FOXP3", "IL2RA", "IL7R")),
        ("CD8 T cells", "T cells", ("CD8A", "CD8B")),
    ]
    wider = load_panel(samples / "garnett_good_parse.txt")
    assert wider.path("test cell2") == ("test cell 1", "cell 2 test", "test cell2")
    assert (len(wider.types), wider["test cell 14"].negative_markers) == (6, ("zach", "dejun", "jose"))


@pytest.mark.parametrize(
    "text",
    [
        "My markers\nT: CD3D, CD3E and CD2.\nT: CD19 negative, LYZ−\n",
        "type,gene,direction\nT,CD3D,+\nT,CD3E,1\nT,CD2,up\nT,CD19,Downregulated\nT,LYZ,not expressed\n",
        "type,gene,expression\nT,CD3D,yes\nT,CD3E,TRUE\nT,CD2,0.5\nT,CD19,FALSE\nT,LYZ,−\n",
    ],
)
def test_genes_that_speak_against_a_type_never_become_its_markers(tmp_path, text):
    (tmp_path / "typed.txt").write_text(text, encoding="utf-8")
    types = load_panel(tmp_path / "typed.txt").types
    assert [(t.name, t.markers, t.negative_markers) for t in types] == [("T", ("CD3D", "CD3E", "CD2"), ("CD19", "LYZ"))]
