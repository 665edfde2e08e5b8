"""Which work this browser tab has open."""

from pathlib import Path

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from roshi_core.analysis.choose_panel import fitted_panel
from roshi_core.model.dataset import Source
from roshi_core.model.recipe import Recipe
from roshi_core.read.recipes.migrations import labels_are_new
from roshi_core.support.errors import InputError
from roshi_core.support.folders import demo_path
from roshi_core.work import launch
from roshi_core.work.saved.store import WorkStore
from roshi_core.work.saved.work import Edit
from roshi_core.work.start import Start, start_on
from roshi_ui.state import open_work
from roshi_ui.state.autosave import Autosave
from roshi_ui.state.notices import notify
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.visitors import visitor_id

RELABELLED = (
    "This comes from an earlier release of Roshi. Its labels were computed anew by a better method, so some may differ "
    "from those you saw then. Your types, markers, filters and manual labels are unchanged."
)
WORK_PARAMETER = "work"
SAVED_RUNS = ("classifier", "copy_number", "doublets")
"""Jobs whose results are saved. The address names their entry from their start, so that a refresh finds them."""


def current_workspace() -> Workspace:
    if "workspace" not in st.session_state:
        close_work()
    return st.session_state["workspace"]


def open_start(start: Start) -> Workspace:
    """Make this the tab's work."""
    workspace, store = _new_workspace(start), visitor_store()
    previous = st.session_state.get("workspace")
    same_files = previous and previous.dataset.source.paths == start.dataset.source.paths
    autosave = Autosave(store, workspace, store.find(open_work_id() or "") if same_files and start.goes_on else None)
    autosave.save(workspace)
    adopt(workspace, autosave)
    return workspace


def first_workspace() -> Workspace:
    """What a new tab opens. It calls no Streamlit."""
    return _new_workspace(start_on(launch.first_source or Source((demo_path(),))))


def close_work() -> None:
    """Show what a new tab does."""
    try:
        with st.spinner("Opening the data"):
            workspace, problem = first_workspace(), None
    except InputError as error:
        workspace, problem = _new_workspace(start_on(Source((demo_path(),)))), str(error)
    adopt(workspace, Autosave(visitor_store(), workspace))
    if problem:
        notify(problem)


def adopt(workspace: Workspace, autosave: Autosave) -> None:
    """Make this the tab's work, in place of the open one."""

    def on_change(changed: Workspace) -> None:
        # The save comes first: any call of Streamlit can end the run.
        autosave.save(changed)
        if get_script_run_ctx(suppress_warning=True):
            keep_work()

    if (previous := st.session_state.get("workspace")) and previous is not workspace:
        open_work.let_go(previous)
    workspace.on_change = on_change
    st.session_state.update(workspace=workspace, autosave=autosave)
    open_work.hold(workspace, autosave)
    if start := workspace.notes.pop("start", None):
        say_how_it_started(workspace, start)
    keep_work()


def say_how_it_started(workspace: Workspace, start: Start) -> None:
    def start_afresh() -> None:
        workspace.edit(Recipe(panel=fitted_panel(workspace.dataset).panel), "Started afresh")

    is_new = labels_are_new(start.recipe.method, start.version)
    if message := " ".join(filter(None, (start.notice, RELABELLED * is_new))):
        notify(message, topic="start", offer=("Start afresh", start_afresh) if start.is_from_the_file else None)


def keep_work() -> None:
    """Save what has changed, and keep the work's id in the address, where it outlives a refresh and the server."""
    if (workspace := st.session_state.get("workspace")) and workspace.dropped:
        notify(" ".join(workspace.dropped), topic="dropped")
        workspace.dropped = ()
    autosave: Autosave | None = st.session_state.get("autosave")
    if workspace and autosave:
        if not autosave.has_own_entry and not workspace.jobs.keys().isdisjoint(SAVED_RUNS):
            autosave.save(workspace)
        autosave.save_if_changed(workspace)
        if autosave.work_id is None:
            st.query_params.pop(WORK_PARAMETER, None)
        elif st.query_params.get(WORK_PARAMETER) != autosave.work_id:
            st.query_params[WORK_PARAMETER] = autosave.work_id


def open_work_id() -> str | None:
    """None while the tab shows only what any new tab does."""
    return st.session_state["autosave"].work_id if "autosave" in st.session_state else None


def visitor_store() -> WorkStore:
    return WorkStore(visitor_id())


def keep_upload(uploaded_file: UploadedFile) -> Path:
    """Store an upload with this person's work, where it outlives the tab and the server."""
    return visitor_store().keep_upload(uploaded_file.name, uploaded_file.getvalue())


def _new_workspace(start: Start) -> Workspace:
    edit = Edit(start.recipe, start.description or f"Opened {start.dataset.name}")
    return Workspace(
        start.dataset,
        [edit],
        dropped=() if start.goes_on else start.dropped,
        notes={} if start.goes_on else {"start": start},
    )
