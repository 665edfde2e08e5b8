"""The open dataset at a glance, and the choices made in reading it."""

from collections.abc import Callable, Sequence
from typing import Any

import pandas as pd
import streamlit as st

from roshi_core.knowledge.genes.species import SPECIES, genes_of
from roshi_core.model.layers import counted_cells
from roshi_core.model.reading import KIND_WORDS
from roshi_ui.screens.data.opening import read_again
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.text import counted, plain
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
    usable = {matrix.name: matrix for matrix in reading.matrices if matrix.usable}
    usually_genes = reading.genes_in_rows != reading.transposed
    matrix, rows, species, names = st.columns(4)
    with matrix:
        hint = "The values whose order within each cell is tested. Raw counts of all genes are best."
        _choice(workspace, "Matrix", "matrix", list(usable), reading.matrix, str, hint)
    with rows:
        hint = "Change this if the cells below have the names of genes."
        words = {False: "Genes", True: "Cells"} if usually_genes else {False: "Cells", True: "Genes"}
        _choice(workspace, "Rows of the file", "transposed", [False, True], reading.transposed, words.get, hint)
    with species:
        hint = "Human and mouse markers are translated to this species' genes. Other: only names as spelt."
        _choice(workspace, "Species", "species", SPECIES, dataset.genes.species, str.capitalize, hint)
    with names:
        hint = "Where the names are that markers are matched to."
        columns, chosen = ["", *reading.gene_columns], dataset.source.options.gene_column or ""
        automatic = f"Automatic ({dataset.genes.gene_column or 'row names'})" if not chosen else "Automatic"
        _choice(workspace, "Gene names", "gene_column", columns, chosen, lambda name: name or automatic, hint)

    found = pd.DataFrame(
        {
            "Matrix": [matrix.name for matrix in reading.matrices],
            "Holds": [KIND_WORDS[matrix.kind].capitalize() for matrix in reading.matrices],
            "Cells": [matrix.cells for matrix in reading.matrices],
            "Genes": [matrix.genes for matrix in reading.matrices],
            "Use": [
                "In use" if matrix.name == reading.matrix else "Can be used" if matrix.usable else "Cannot be ranked"
                for matrix in reading.matrices
            ],
        }
    )
    st.markdown("**In the first sample**" if reading.sample_column else "**In the file**")
    show_table(found, {"Cells": count_column(), "Genes": count_column("Genes")})
    genes = zip(dataset.genes.names[:5], dataset.genes.symbols[:5], strict=True)
    lists = {
        "First cells": list(dataset.cell_names[:3]),
        "First genes": [name if name == symbol else f"{symbol} ({name})" for name, symbol in genes],
        "Features that are not RNA": list(dataset.other_features.columns[:40]),
    }
    st.markdown("  \n".join(f"**{title}:** {plain(', '.join(names))}" for title, names in lists.items() if names))


def _choice(
    workspace: Workspace, label: str, option: str, values: Sequence[Any], used: Any, words: Callable, hint: str
) -> None:
    """Always shows what the open dataset uses, also after a change that failed."""
    key = f"data-{option}"

    def change() -> None:
        value = st.session_state[key]
        afresh = {"gene_column": None} if option == "transposed" else {}  # The other side has other columns.
        read_again(workspace, **afresh | {option: None if value == "" else value})

    st.session_state[key] = used
    fixed = len(values) < 2 or not workspace.dataset.source.paths
    st.selectbox(label, values, format_func=words, key=key, help=hint, on_change=change, disabled=fixed)
