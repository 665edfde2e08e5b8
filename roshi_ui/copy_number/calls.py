"""The calls on the expression map and on a map of the profiles, and against the labels."""

from functools import partial

import streamlit as st

from roshi_core.copy_number.review import calls_by_label, profile_map
from roshi_core.io.export import table_csv
from roshi_ui.copy_number.state import CALL_NAMES, MAP_JOB, Calls, CopyNumberView, colouring
from roshi_ui.jobs import Job, show_job
from roshi_ui.map import Colouring, show_map
from roshi_ui.view_state import shows
from roshi_ui.workspace import Workspace

NO_PROFILES = "The calls were saved with your work, but not the profiles. Run the check again to see them."
MAP_HEIGHT = 400


def show_calls(workspace: Workspace, view: CopyNumberView, calls: Calls) -> None:
    maps, counts = st.columns([7, 3], gap="medium")
    with maps:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown("Colour by", width="content")
            options = ["Call", "Score", "Clone", "Label"]
            st.segmented_control(
                "Colour by", options, required=True, label_visibility="collapsed", **shows(view, "colour_by")
            )
        colours = colouring(workspace, view, calls, view.colour_by)
        expression, profiles = st.columns(2)
        with expression:
            st.markdown("**Map of expression**", help="The same map as on the other screens.")
            show_map(workspace, colours, key="copy-number-expression", height=MAP_HEIGHT)
        with profiles:
            st.markdown(
                "**Map of copy-number profiles**", help="Normal cells mingle here, and each clone stands apart."
            )
            _show_profile_map(workspace, calls, colours)
    with counts:
        _show_counts(workspace, view, calls)


def _show_profile_map(workspace: Workspace, calls: Calls, colours: Colouring) -> None:
    if calls.result is None:
        st.info(NO_PROFILES)
        return
    if MAP_JOB not in workspace.jobs:
        workspace.jobs[MAP_JOB] = Job(partial(profile_map, calls.result))
    job = workspace.jobs[MAP_JOB]
    show_job(job, MAP_JOB)
    if job.result is not None:
        show_map(workspace, colours, key="copy-number-profiles", height=MAP_HEIGHT, coordinates=job.result)
    elif (job.cancelled or job.error) and st.button("Draw this map", help="The calls do not depend on it."):
        del workspace.jobs[MAP_JOB]
        st.rerun()


def _show_counts(workspace: Workspace, view: CopyNumberView, calls: Calls) -> None:
    annotation = workspace.annotation
    counts = view.remember("counts", (annotation, calls), lambda: calls_by_label(annotation, calls.table))
    shown = (
        counts.loc[:, (counts.columns != "filtered") | counts.any()]
        .rename(columns=CALL_NAMES)
        .reset_index(names="Label")
    )
    st.markdown("**Label against call**", help="Numbers of cells. CNV stands for copy-number variation.")
    st.dataframe(shown, hide_index=True)
    st.download_button(
        "Download as CSV",
        lambda: table_csv(shown),
        "label_against_call.csv",
        type="tertiary",
        icon=":material/download:",
    )
