"""The removal test for every type, in one table."""

import pandas as pd
import streamlit as st

from roshi_core.io.export import table_csv
from roshi_core.unexpected.removal import OUTCOMES, remove_each_type
from roshi_ui.jobs import Job, show_job
from roshi_ui.unexpected.removal import MEANINGS
from roshi_ui.workspace import Workspace

JOB = "every type"


def show_every_type(workspace: Workspace) -> None:
    dataset, recipe = workspace.dataset, workspace.recipe
    if workspace.notes.get(JOB) != recipe and (stale := workspace.jobs.pop(JOB, None)):
        stale.cancel()
    st.caption(
        "Each type is removed in turn. Where its cells take another type, the panel would miss such a population "
        "without a warning."
    )
    job = workspace.jobs.get(JOB)
    if job is None or job.cancelled or job.error:
        hint = "Labels all cells once for each type. Your panel stays as it is."
        if st.button("Test every type", "unexpected-run", hint, type="primary", icon=":material/play_arrow:"):
            workspace.notes[JOB] = recipe
            workspace.jobs[JOB] = Job(lambda progress: remove_each_type(dataset, recipe, progress))
            workspace.jobs[JOB].wait(1)
            st.rerun()
    if job is None or job.running or job.result is None:
        show_job(job, "every-type")
    elif job.result.empty:
        st.info("No cell has a type yet, so there is nothing to remove.", icon=":material/info:")
    else:
        _show_table(job.result)


def _show_table(table: pd.DataFrame) -> None:
    shares = {
        outcome: st.column_config.ProgressColumn(
            outcome.capitalize(),
            help=MEANINGS[outcome],
            format="%.0f%%",
            min_value=0,
            max_value=100,
            color="red" if outcome == OUTCOMES[-1] else "gray",
        )
        for outcome in OUTCOMES
    }
    st.dataframe(
        table.assign(**{outcome: 100 * table[outcome] for outcome in OUTCOMES}),
        column_config={
            "type": "Removed type",
            "cells": st.column_config.NumberColumn("Cells", format="localized"),
            **shares,
            "mistaken_for": st.column_config.TextColumn("Mostly mistaken for", help="The most common wrong label."),
        },
        hide_index=True,
        row_height=28,
        height=min(38 + 28 * len(table), 600),
    )
    st.download_button(
        "Download the table", table_csv(table), "removed_types.csv", "text/csv", icon=":material/download:"
    )
