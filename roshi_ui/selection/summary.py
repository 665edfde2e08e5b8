"""What a selection is made of, how it scores and how good its cells are."""

import numpy as np
import pandas as pd
import streamlit as st

from roshi_core.workbench.selections import make_up, mean_scores, median_quality
from roshi_ui.workspace import Workspace

QUALITY_NAMES = {"genes": "Genes per cell", "counts": "Counts per cell", "mitochondrial_share": "Mitochondrial share"}
ROW_HEIGHT = 28


def show_make_up(workspace: Workspace, selection: np.ndarray) -> None:
    table = make_up(workspace.annotation, selection)
    st.dataframe(
        table.assign(share=100 * table["share"]),
        column_order=["cells", "share", *(["manual"] if table["manual"].any() else [])],
        column_config={
            "_index": st.column_config.Column("Label", width=165),
            "cells": st.column_config.NumberColumn("Cells", format="localized", width=60),
            "share": st.column_config.NumberColumn("Share", format="%.0f%%", width=54),
            "manual": st.column_config.NumberColumn("Manual", help="How many of them you labelled yourself."),
        },
        row_height=ROW_HEIGHT,
    )


def show_scores(workspace: Workspace, selection: np.ndarray) -> None:
    table = mean_scores(workspace.annotation, selection)
    if table.empty:
        st.caption("None of these cells was scored.")
        return
    st.dataframe(
        table,
        column_order=["score", "cells"],
        column_config={
            "_index": st.column_config.Column("Type", width=165),
            "score": st.column_config.NumberColumn("Mean score", format="%.1f", width=80),
            "cells": st.column_config.NumberColumn("Cells", format="localized", width=60),
        },
        row_height=ROW_HEIGHT,
    )
    st.caption("A score is −log10 p, so higher fits better. A subtype is scored only in the cells of its parent.")


def show_quality(workspace: Workspace, selection: np.ndarray) -> None:
    sides = {"Selection": selection, "Other cells": ~selection}
    table = pd.DataFrame({name: median_quality(workspace.dataset, cells) for name, cells in sides.items()}).T.dropna()
    shown = table.map("{:,.0f}".format).assign(mitochondrial_share=table["mitochondrial_share"].map("{:.1%}".format))
    st.dataframe(shown.T.rename(QUALITY_NAMES), column_config={"_index": "Median"}, row_height=ROW_HEIGHT)
    st.caption("Few genes and a high mitochondrial share point to damaged cells, and twice the counts to doublets.")
