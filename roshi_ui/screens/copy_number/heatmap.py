"""The profiles along the genome, by clone and type, and each clone's changes."""

import numpy as np
import pandas as pd
import streamlit as st

from roshi_core.methods.copy_number.changes import EVIDENCE_NEEDED
from roshi_core.methods.copy_number.check import CopyNumber
from roshi_core.model.figure import STANDARD_FIGURES
from roshi_core.model.result import Result
from roshi_ui.screens.copy_number.calls import NO_PROFILES
from roshi_ui.screens.copy_number.state import CopyNumberView
from roshi_ui.state.workspace import Workspace
from roshi_ui.widgets.figure import show_figure
from roshi_ui.widgets.tables import download_table, show_table


def show_heatmap(workspace: Workspace, view: CopyNumberView, calls: Result) -> None:
    if (result := CopyNumber.of(calls)) is None:
        st.info(NO_PROFILES)
        return
    show_figure(workspace, STANDARD_FIGURES["Copy number"].replace(width=210))
    st.caption(
        "A short stretch of colour is no call: neighbouring genes that a type switches on together, as the HLA genes "
        "on chromosome 6, look like that. To print the heatmap, go to Publish › Figures."
    )
    if len(clones := result.clones):
        changes = pd.DataFrame(
            {
                "Clone": clones["clone"],
                "Sample": clones["sample"],
                "Change": np.where(clones["shift"] > 0, "gain", "loss"),
                "Chromosome": clones["chromosome"],
                "From (Mb)": clones["start"] // 10**6,
                "To (Mb)": clones["end"] // 10**6,
                "Expression against normal cells": np.exp(clones["shift"]).round(2),
                "Evidence": clones["evidence"].round(),
            }
        )
        hint = (
            f"The clearest change on each chromosome. With evidence under about {EVIDENCE_NEEDED:g}, it may be chance."
        )
        st.markdown("**Changes of each clone**", help=hint)
        show_table(changes)
        download_table(workspace.dataset, "Clone changes", changes)
