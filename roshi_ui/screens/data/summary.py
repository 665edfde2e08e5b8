"""The open dataset at a glance, and the choices made in reading it."""

import pandas as pd
import streamlit as st

from roshi_core.knowledge.genes.species import SPECIES, genes_of
from roshi_core.model.layers import counted_cells
from roshi_core.model.reading import KIND_WORDS
from roshi_ui.screens.data.opening import read_again
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.text import counted, plain
from roshi_ui.widgets.choices import select
from roshi_ui.widgets.tables import count_column, show_table

NOTES_SHOWN = 5


def show_summary(workspace: Workspace) -> None:
    dataset, reading = workspace.dataset, workspace.dataset.reading
    filtered = dataset.n_cells - int(counted_cells(dataset, workspace.recipe).sum())
    st.markdown(f"#### {plain(dataset.name)}", anchors=False)
    facts = (
        f"**{dataset.n_cells:,}** cells" + (f" ({filtered:,} filtered)" if filtered else ""),
        f"**{dataset.matrix.shape[1]:,}** {genes_of(dataset.genes.species)}, named by {plain(reading.gene_ids)}",
        f"**{KIND_WORDS[reading.kind]}** from “{plain(reading.matrix)}”",
        f"{plain(reading.format)} with a row per {'gene' if reading.genes_in_rows else 'cell'}",
    )
    st.markdown(" · ".join(facts))
    if reading.notes:
        notes = [f":material/info: {plain(note)}" for note in reading.notes]
        st.caption("  \n".join(notes[:NOTES_SHOWN]))
        if more := notes[NOTES_SHOWN:]:
            st.expander(counted(len(more), "more note")).caption("  \n".join(more))


def show_reading(workspace: Workspace) -> None:
    dataset, reading = workspace.dataset, workspace.dataset.reading
    st.caption("Roshi judged these from the values and names in the file. Changing one keeps your panel and edits.")
    usual, other = ("Genes", "Cells") if reading.genes_in_rows != reading.transposed else ("Cells", "Genes")

    def choice(label: str, option: str, titles: dict, used: object, hint: str) -> None:
        def change(value: object) -> None:
            afresh = {"gene_column": None} if option == "transposed" else {}  # The other side has other columns.
            read_again(workspace, **afresh | {option: value})

        is_fixed = len(titles) < 2 or not dataset.source.paths
        select(label, titles, used, change, hint, key=f"data-{option}", disabled=is_fixed)

    with st.container(horizontal=True, wrap=False):
        hint = "The values whose order within each cell is tested. Raw counts of all genes are best."
        choice("Matrix", "matrix", {m.name: m.name for m in reading.matrices if m.usable}, reading.matrix, hint)
        hint = "Change this if the cells below have the names of genes."
        choice("Rows of the file", "transposed", {False: usual, True: other}, reading.transposed, hint)
        hint = "Human and mouse markers are translated to this species' genes. Other: only names as spelt."
        choice("Species", "species", {name: name.capitalize() for name in SPECIES}, dataset.genes.species, hint)
        chosen, hint = dataset.source.options.gene_column, "Where the names are that markers are matched to."
        automatic = "Automatic" if chosen else f"Automatic ({dataset.genes.gene_column or 'row names'})"
        choice("Gene names", "gene_column", {None: automatic} | {c: c for c in reading.gene_columns}, chosen, hint)

    uses = {m.name: "Can be used" if m.usable else "Cannot be ranked" for m in reading.matrices}
    uses[reading.matrix] = "In use"
    rows = [(m.name, KIND_WORDS[m.kind].capitalize(), m.cells, m.genes, uses[m.name]) for m in reading.matrices]
    found = pd.DataFrame(rows, columns=["Matrix", "Holds", "Cells", "Genes", "Use"])
    st.markdown("**In the first sample**" if reading.sample_column else "**In the file**")
    show_table(found, {"Cells": count_column(), "Genes": count_column("Genes")})
    genes = zip(dataset.genes.names[:5], dataset.genes.symbols[:5], strict=True)
    lists = {
        "First cells": list(dataset.cell_names[:3]),
        "First genes": [name if name == symbol else f"{symbol} ({name})" for name, symbol in genes],
        "Features that are not RNA": list(dataset.other_features.columns[:40]),
    }
    st.markdown("  \n".join(f"**{title}:** {plain(', '.join(names))}" for title, names in lists.items() if names))
