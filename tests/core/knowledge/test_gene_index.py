import anndata
import h5py
import numpy as np
import pandas as pd
import pytest

from roshi_core.analysis.workbench.gene_matches import match_report
from roshi_core.knowledge.genes.index import GeneIndex
from roshi_core.knowledge.genes.naming import known_share
from roshi_core.knowledge.genes.positions import gene_positions
from roshi_core.knowledge.genes.reference import aliases, current_symbols, former_symbols, symbols_by_id
from roshi_core.model.panel import CellType, Panel
from roshi_core.read.markers.builtin import BUILTIN_PANELS, builtin_panel
from roshi_core.support.errors import InputError

IDS = {"CD3E": "ENSG00000198851", "MS4A1": "ENSG00000156738", "JCHAIN": "ENSG00000132465"}
MOUSE = ["Cd3e", "Lyz1", "Lyz2", "Fcgr4", "H2-Aa", "Ins1", "Ins2", "Cd8b1", "Hbb-bs", "Pirb", "Igj", "Atxn1", "Ptprc"]


def index_of(names, totals=None, species=None, gene_column=None, **columns):
    totals = np.arange(len(names)) if totals is None else np.array(totals)
    return GeneIndex(pd.DataFrame(columns, index=list(names)), lambda: totals, species=species, gene_column=gene_column)


def found(genes, *markers, **options):
    return [None if m.column is None else genes.names[m.column] for m in genes.match(markers, **options)]


def var_of(path):
    with h5py.File(path) as file:
        return anndata.io.read_elem(file["var"])


@pytest.mark.parametrize(
    "form",
    ["{symbol}", "{lower}", " {symbol} ", "{id}", "{id}.12", "{id}_{symbol}", "{symbol}|{id}", "GRCh38_{symbol}",
     "hg19-{symbol}", "GRCh38______{id}", "{symbol}__chr11", "{symbol}_hg38",
     "{symbol}|NM_000600.4|Reference_end", "{symbol}-NM-000600.4-Reference-end", "{symbol}|ENST00000361763.8|PolyA_1"],
)  # fmt: skip
def test_symbols_and_ids_find_genes_however_the_data_writes_them(form):
    names = [form.format(symbol=symbol, lower=symbol.lower(), id=gene_id) for symbol, gene_id in IDS.items()]
    genes = index_of(names)
    assert found(genes, *IDS, "CD19") == [*names, None]
    assert found(genes, *(f"{gene_id}.3" for gene_id in IDS.values())) == names
    assert genes.species == "human"
    assert list(genes.human_symbols) == list(IDS)


def test_the_column_of_symbols_is_known_by_its_values():
    genes = index_of("012", kind=["Gene Expression"] * 3, anything=pd.Categorical(list(IDS)), count=[1, 2, 3])
    assert (list(genes.symbols), genes.gene_column, genes.id_kind) == (list(IDS), "anything", "symbols")
    assert index_of(IDS.values()).id_kind == "Ensembl ids"
    assert list(index_of(IDS, gene_column="mine", mine=["a", None, "c"]).symbols) == ["a", "MS4A1", "c"]
    with pytest.raises(InputError, match="mine"):
        index_of(IDS, gene_column="other", mine=list("abc"))


def test_old_symbols_work_both_ways_and_can_be_switched_off():
    old, new = index_of(["IGJ", "cd3e"]), index_of(["JCHAIN", "CD3E"])
    assert found(old, "JCHAIN") == ["IGJ"]
    assert found(new, "IGJ") == ["JCHAIN"]
    assert "old symbol" in old.match(["JCHAIN"])[0].substitution
    assert new.match(["JCHAIN"])[0].substitution is None
    assert found(old, "JCHAIN", "IGJ", "CD3E", IDS["CD3E"], old_symbols=False) == [None, "IGJ", "cd3e", "cd3e"]
    assert found(new, "IGJ", "Cd3e", old_symbols=False) == [None, "CD3E"]


def test_a_current_symbol_is_never_an_alias():
    # NCBI lists each of these markers as an alias of the gene beside it.
    for marker, other in [("FAP", "APC"), ("CCR10", "ACKR2"), ("TF", "F3")]:
        assert index_of([other]).match([marker])[0].options == ()
        assert found(index_of([other]), marker) == found(index_of([marker]), other) == [None]
    assert not [symbol for symbol in current_symbols("human") if aliases(symbol) or symbol in former_symbols()]


def test_an_ambiguous_alias_asks_even_if_one_meaning_was_measured():
    (match,) = index_of(["KRT20", "CD3E"]).match(["CD20"])
    assert (match.column, match.options) == (None, ("KRT20", "MS4A1"))
    assert found(index_of(["CD20", "CD3E"]), "MS4A1", "KRT20") == [None, None]


def test_a_nickname_is_followed_only_where_it_is_specific():
    genes = index_of(["SMN1", "PTPRC", "NCR1", "CASP3"])
    assert found(genes, "CD45", "NKp46", "SMA", "SCA-1") == ["PTPRC", "NCR1", None, None]
    assert genes.match(["SMA"])[0].options == ("SMN1",)


@pytest.mark.parametrize("date", ["2-Sep", "02-Sep", "Sep-02", "2-sept", "2. Sep", "X2.Sep", "2021-09-02", "9/2/2021"])
def test_dates_are_repaired_in_markers_and_in_data(date):
    assert found(index_of(["SEPTIN2", "SEPTIN6"]), date) == ["SEPTIN2"]
    assert found(index_of(["SEPT2", "SEPT6"]), date) == ["SEPT2"]
    assert found(index_of([date, "CD3E"]), "SEPTIN2", "SEPT2") == [date, date]
    assert found(index_of([date, *MOUSE]), "Septin2") == [date]


def test_an_ambiguous_date_asks_unless_an_id_settles_it():
    (match,) = index_of(["MARCHF1", "MTARC1"]).match(["1-Mar"])
    assert (match.column, match.options) == (None, ("MARCHF1", "MTARC1"))
    assert found(index_of(["1-Mar", "1-Mar", "CD3E"]), "MARCHF1", "1-Mar") == [None, None]
    ids = ["ENSG00000186205", "ENSG00000145416", IDS["CD3E"]]
    assert list(index_of(["1-Mar", "1-Mar", "CD3E"], gene_ids=ids).symbols) == ["MTARC1", "MARCHF1", "CD3E"]


def test_names_that_r_rewrote_are_found():
    assert found(index_of(["HLA.DRA", "CD3E"]), "HLA-DRA") == ["HLA.DRA"]
    assert found(index_of(["HLA-DRA", "CD3E"]), "HLA.DRA") == ["HLA-DRA"]


def test_a_repeated_symbol_means_its_most_expressed_column():
    (match,) = index_of(["CD3E", "CD4", "CD3E", "CD3E"], [1, 50, 9, 0]).match(["CD3E"])
    assert match.column == 2
    assert "most expressed of 3" in match.substitution


@pytest.mark.parametrize("case", [str, str.upper, str.lower])
def test_human_markers_find_mouse_genes(case):
    genes = index_of(list(map(case, MOUSE)))
    markers = ["CD3E", "LYZ", "FCGR3A", "HLA-DRA", "INS", "CD8B", "HBB", "JCHAIN", "CD45"]
    expected = ["Cd3e", "Lyz2", "Fcgr4", "H2-Aa", "Ins2", "Cd8b1", "Hbb-bs", "Igj", "Ptprc"]
    assert genes.species == "mouse"
    assert found(genes, *markers) == list(map(case, expected))
    assert found(genes, "LILRA4", "GNLY", "Sca1") == [None] * 3


def test_mouse_markers_find_human_genes():
    genes = index_of(["LYZ", "CD8B", "INS", "TP53", "GZMB"])
    assert found(genes, "Lyz2", "Cd8b1", "Ins2", "Trp53", "Gzmc") == ["LYZ", "CD8B", "INS", "TP53", None]


def test_a_second_genomes_genes_go_by_their_orthologues():
    names = ["GRCh38_CD3E", "GRCh38_CD19", "mm10___Cd3e", "mm10___Lyz2"]
    assert list(index_of(names, [9, 9, 1, 1]).symbols) == ["CD3E", "CD19", "CD3E", "LYZ"]
    assert list(index_of(names, [1, 1, 9, 9]).symbols) == ["Cd3e", "Cd19", "Cd3e", "Lyz2"]
    assert index_of(names, [9, 9, 1, 1], species="mouse").species == "mouse"


def test_proteins_names_find_their_genes():
    typed = {"CD3ε": "CD3E", "CD8α": "CD8A", "IFN-γ": "IFNG", "IL-1beta": "IL1B", "PDGFRβ": "PDGFRB", "CD3ζ": "CD247"}
    typed |= {"IL-7Rα": "IL7R", "CTLA-4": "CTLA4", "CD3-1": None, "Sca-1": None}
    assert found(index_of([*filter(None, typed.values()), "PECAM1", "ATXN1"]), *typed) == list(typed.values())
    assert found(index_of(MOUSE), "CD3ε") == ["Cd3e"]


def test_a_probe_for_several_genes_is_found_by_each():
    probes = {
        "FCGR3A/B": "FCGR3A FCGR3B",
        "CXCL1/2/3": "CXCL1 CXCL2 CXCL3",
        "CCL3/L1/L3": "CCL3 CCL3L3",
        "TPSAB1/B2": "TPSB2",
    }
    genes = index_of([*probes, "CD3E"])
    for probe, members in probes.items():
        assert set(found(genes, *members.split())) == {probe}
    assert found(genes, "CXCL12") == [None]


def test_the_order_of_columns_changes_nothing():
    rng = np.random.default_rng(0)
    old = [str(name) for name in rng.choice(sorted(former_symbols()), 300)]
    names = np.array([*old, *(former_symbols()[name] for name in old[:100]), *old[:50], "CD8B", "CD8B2"])
    totals, markers = rng.permutation(len(names)), [*old, *map(former_symbols().get, old), "Cd8b1"]

    def chosen(order):
        matches = index_of(names[order], totals[order]).match(markers)
        return [(None if m.column is None else order[m.column], m.substitution, m.options) for m in matches]

    expected = chosen(np.arange(len(names)))
    assert sum(column is not None for column, _, _ in expected) > 590
    assert chosen(rng.permutation(len(names))) == chosen(np.arange(len(names))[::-1]) == expected


@pytest.mark.parametrize("name", BUILTIN_PANELS)
def test_each_builtin_type_keeps_most_markers_in_a_mouse(name):
    genes = index_of(list(symbols_by_id("mouse")))
    assert genes.species == "mouse"
    for cell_type in builtin_panel(name).types:
        matches = genes.match(cell_type.markers)
        assert sum(match.column is not None for match in matches) >= len(matches) / 2, cell_type.name


def test_real_files_give_the_same_columns_by_id_and_in_upper_case(shared):
    markers = sorted({gene for name in BUILTIN_PANELS for t in builtin_panel(name).types for gene in t.markers})
    human, mouse = (var_of(shared / "labelled" / f"{name}.h5ad") for name in ("pbmc3k", "mouse_cortex_zeisel"))
    for names, other in [(human.index, human["gene_ids"]), (mouse.index, mouse.index.str.upper())]:
        columns = [match.column for match in index_of(names).match(markers)]
        assert columns.count(None) < len(markers) / 5
        same = [a == b.column for a, b in zip(columns, index_of(other).match(markers), strict=True)]
        assert np.mean(same) > 0.99


def test_human_data_cut_to_the_genes_shared_with_mice_is_human(shared):
    assert index_of(var_of(shared / "labelled" / "pancreas_baron_human.h5ad").index).species == "human"


def test_positions_follow_old_symbols_and_species():
    human = gene_positions(index_of(["IGJ", "nothing", "CD99", "MT-CO1"]))
    assert human["chromosome"].fillna("").tolist() == ["chr4", "", "chrX", "chrM"]
    assert 70_600_000 < human["start"][0] < human["end"][0] < 70_700_000
    assert gene_positions(index_of(MOUSE))["chromosome"][0] == "chr9"


def test_known_share_tells_genes_from_cells():
    assert known_share([*IDS, *IDS.values(), "Lyz2", "mm10_Cd3e", "igj"]) == 1
    assert known_share(["AAACCTGAGCGTAGTG-1", "cell_1", 0, 7157]) == known_share([]) == 0


def test_the_report_lists_questions_first_and_an_answer_reaches_every_list():
    genes = index_of(["CD3E", "JCHAIN", "MS4A1"])
    panel = Panel.of(
        [
            CellType(name="B", markers=("CD19", "IGJ", "CD20")),
            CellType(name="T", markers=("CD3E",), negative_markers=("CD20",)),
        ]
    )
    report = match_report(genes, panel)
    assert report[["marker", "gene", "types"]].to_numpy().tolist() == [
        ["CD20", "", "B, T"], ["IGJ", "JCHAIN", "B"], ["CD19", "", "B"], ["CD3E", "CD3E", "T"]
    ]  # fmt: skip
