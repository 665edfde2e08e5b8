"""Every gene of the card's cells, tested against all other cells or a second group."""

import numpy as np
import streamlit as st

from roshi_core.statistics.gene_statistics import MAX_RANKED_CELLS, Test, top_genes
from roshi_core.support.errors import InputError
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.text import plain
from roshi_ui.widgets.choices import segments
from roshi_ui.widgets.tables import download_table, share_column, show_table

SHOWN_GENES = 100
SECOND = "second selection"
TESTS: dict[str, Test] = {"t-test": "welch", "Wilcoxon": "wilcoxon"}
TEST_HINT = (
    "Welch's t-test compares mean expression. Wilcoxon's test compares ranks, so a few extreme cells sway it less. "
    f"It uses up to {MAX_RANKED_CELLS:,} cells of each side."
)
P_VALUE_HINT = "Adjusted for all genes. 1e-300 stands for any smaller value too."


def show_top_genes(workspace: Workspace, selection: np.ndarray) -> None:
    dataset, second = workspace.dataset, workspace.notes.get(SECOND)
    against = workspace.in_focus.cells_under(None)
    if second is None:
        st.caption(f"Against all other cells{' of the focus' * bool(workspace.focus)}.")
    elif not (second & ~selection).any():
        st.caption("Kept for comparison. Now choose other cells. Until then: against all other cells.")
    else:
        against = second
        st.caption(f"Against the {np.count_nonzero(second & ~selection):,} other cells that you kept for comparison.")
    test = TESTS[segments("Order the genes by", TESTS, "gene-test", hint=TEST_HINT)]
    try:
        table = top_genes(dataset, selection, against, test)
    except InputError as error:
        st.info(plain(error))
        table = None
    else:
        shown = table[table["score"] > 0][:SHOWN_GENES]
        number = st.column_config.NumberColumn
        columns = {
            "gene": st.column_config.TextColumn("Gene", width=82),
            "log2_fold_change": number("log2 FC", format="%.1f", width=60, help="log2 of the fold change."),
            "share": share_column("Here", "Of these cells, those that express it.", width=50),
            "share_against": share_column("Others", "Other cells that express it.", width=56),
            "adjusted_p": number("Adj. p", format="%.0e", width=60, help=P_VALUE_HINT),
        }
        show_table(shown.assign(adjusted_p=shown["adjusted_p"].clip(1e-300))[list(columns)], columns, max_rows=8)
    with st.container(horizontal=True, gap="xsmall"):
        label, kept = ("Keep to compare", selection) if second is None else ("Stop comparing", None)
        hint = "The genes of the next population or selection are compared with those of the cells that you keep."
        st.button(label, "selection-second", hint, workspace.notes.update, ({SECOND: kept},))
        if table is not None:
            download_table(dataset, "All genes", table)
