"""Each type's and state's share in every sample, and whether it differs between the conditions."""

import streamlit as st

from roshi_core.analysis.conditions.proportions import compare_proportions, proportions_methods
from roshi_core.analysis.conditions.study import Study
from roshi_core.analysis.states.calls import call_states, state_problems
from roshi_core.model.figure import Figure
from roshi_ui.screens.compare.charts import SIGNIFICANT
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.text import plain
from roshi_ui.widgets.figure import show_figure
from roshi_ui.widgets.tables import count_column, download_table, share_column, show_table


def show_proportions(workspace: Workspace, study: Study) -> None:
    dataset, recipe = workspace.dataset, workspace.recipe
    result = compare_proportions(study, call_states(dataset, recipe))
    table = result.table
    if study.problem:
        st.warning(plain(f"No test is valid, so the shares are only described. {study.problem}"))
    if table.empty:
        return
    chart, numbers = st.columns([11, 9], gap="medium")
    with chart:
        pair = study.comparison.replace(reference=study.reference, case=study.case)
        figure = Figure(name="Proportions", kind="proportions", comparison=pair, width=110)
        show_figure(workspace, figure, said=(study.problem or "", *study.notes))
    with numbers:
        shown = table.assign(type=table["type"].mask(table["kind"] == "state", table["type"] + " (state)"))
        columns = {
            "type": st.column_config.TextColumn("Type"),
            "cells": count_column(),
            "share_reference": share_column(study.reference, "The mean of its samples' shares.", 0.001),
            "share_condition": share_column(study.case, "The mean of its samples' shares.", 0.001),
        }
        if not study.problem:
            found, tested = (table["adjusted_p"] < SIGNIFICANT).sum(), table["p"].notna().sum()
            headline = f"**{found} of {tested} tested shares differ**, with an adjusted p below {SIGNIFICANT}"
            st.markdown(headline, help=plain(proportions_methods(study)))
            hint = "Allows for the number of types tested. Empty for an untested type."
            columns["adjusted_p"] = st.column_config.NumberColumn("Adjusted p", help=hint, format="%.2g")
        show_table(shown.sort_values("p", kind="stable")[list(columns)], columns, 12)
        with st.container(horizontal=True):
            download_table(dataset, "Proportions", table)
            download_table(dataset, "Shares by sample", result.shares)
        if not study.problem:
            for reason, names in shown[shown["untested"] != ""].groupby("untested")["type"]:
                st.caption(plain(f"{reason[:-1]}, so untested: {'; '.join(names)}."))
            st.caption("When one type grows, all others seem to shrink.")
        for problem in state_problems(dataset, recipe):
            st.caption(plain(problem))
