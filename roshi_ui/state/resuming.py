"""Take up saved work: the one that a tab's address names, or one that the user chose."""

from functools import partial
from pathlib import Path

import streamlit as st

from roshi_core.read.recipes.migrations import VERSION, counts_have_changed, labels_are_new, with_checked_keys
from roshi_core.support.errors import InputError
from roshi_core.support.progress import Progress
from roshi_core.work.open_datasets import is_current, shared_dataset
from roshi_core.work.saved.version_2_givers import with_givers
from roshi_core.work.saved.work import SavedWork
from roshi_ui.state import open_work, session
from roshi_ui.state.autosave import Autosave
from roshi_ui.state.jobs import Job, show_job
from roshi_ui.state.notices import notify
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.text import ago, plain

QUICK_CELLS = 20_000
"""Smaller data is read with no progress bar."""


def resume(work: SavedWork) -> None:
    """Start to. The open work stays until the data has been read."""
    if left := open_work.take_over(work):
        if not _missing_file(work) and is_current(left[0].dataset):
            session.adopt(*left)
            _offer_newer(work)
            return
        open_work.let_go(left[0])
    job = st.session_state["resuming"] = Job(partial(_restored, work), work)
    job.wait(None if work.record.cells < QUICK_CELLS else 0.5)


def tab_is_ready() -> bool:
    """Whether the tab has its work. Until then this shows the progress of reading it."""
    state = st.session_state
    if "resuming" not in state:
        if "workspace" not in state:
            _open_address(st.query_params.get(session.WORK_PARAMETER))
        elif "autosave" in state and not open_work.hold(state["workspace"], state["autosave"]):
            _open_address(session.open_work_id())
    if job := state.get("resuming"):
        if job.running:
            st.subheader(plain(f"Opening your work on {job.inputs.record.name}"))
            show_job(job, "resuming")
            if job.running:
                return False
        _take_up(job.inputs, job.result, job.error)
    return True


def _open_address(work_id: str | None) -> None:
    store = session.visitor_store()
    if work := store.find(work_id) if work_id else None:
        resume(work)
    else:
        session.close_work()
        if work_id:
            notify("This address names work that was deleted, or that is someone else's.")
        elif recent := store.recent():
            notify(
                f"Your work on “{recent[0].record.name}” is saved. {last_edit(recent[0])}",
                topic="recent work",
                offer=("Continue", lambda: resume(store.find(recent[0].id) or recent[0])),
            )
    store.tidy(open_work.files_in_use())


def last_edit(work: SavedWork) -> str:
    return f"Last edit, {ago(work.record.saved_at).lower()}: {work.record.done[-1].description}"


def _missing_file(work: SavedWork) -> Path | None:
    return next((path for path in (*work.source.paths, *work.source.metadata) if not path.exists()), None)


def _restored(work: SavedWork, progress: Progress) -> Workspace:
    record = work.record
    if path := _missing_file(work):
        raise InputError(
            f"The work on “{record.name}” needs “{path}”, which is no longer there. Put it back, or download "
            "the work's recipe from Recent work, under Open data, and open it there together with the data."
        )
    dataset = shared_dataset(work.source, progress)
    history, results = work.edits(record.done + record.undone[::-1]), work.results(dataset)
    if record.version == 2:
        history = with_givers(history, dataset, results)
    done, undone = history[: len(record.done)], history[len(record.done) :][::-1]
    workspace = Workspace(dataset, done, undone, focus_key=work.focus_key, results=results)
    workspace.embedding = record.embedding
    convert = partial(with_checked_keys, dataset=dataset)
    if record.version < VERSION or not work.was_made_on(dataset) or workspace.fit(workspace.recipe).dropped:
        workspace.fit_history(convert, counts_changed=counts_have_changed(dataset, record.version))
    return workspace


def _take_up(work: SavedWork, workspace: Workspace | None, error: str | None) -> None:
    """The next click can end the run at any call of Streamlit. Until "resuming" is deleted, this is then repeated."""
    if workspace is None:
        session.current_workspace()
        if error:
            was_missing = _missing_file(work)
            notify(error, topic="resuming", holds=(lambda: _missing_file(work)) if was_missing else None)
        del st.session_state["resuming"]
        return
    same_data = work.was_made_on(workspace.dataset)
    # On other data it is a new piece of work. The saved one stays whole, in case its files come back.
    autosave = Autosave(session.visitor_store(), workspace, work if same_data else None)
    session.adopt(workspace, autosave)
    if not same_data:
        notify(
            f"The files of “{work.record.name}” have changed since this work was saved: they had {work.record.cells:,} "
            f"cells, and now have {workspace.dataset.n_cells:,} with other values. The labels were computed anew. "
            "The work as it was saved stays under Recent work."
        )
    has_newer = _offer_newer(work)
    lost = [maker for maker in work.record.results if maker not in workspace.results]
    for maker in lost:
        notify(
            f"This saved result no longer fits the data. Compute it again: {maker.replace('_', ' ')}.",
            holds=partial(lambda name: name not in workspace.results, maker),
        )
    if relabelled := labels_are_new(workspace.recipe.method, work.record.version):
        notify(session.RELABELLED)
    del st.session_state["resuming"]
    if relabelled and same_data and not (lost or has_newer):
        autosave.save(workspace)  # In the present version, of which nothing needs to be said.


def _offer_newer(work: SavedWork) -> bool:
    store = session.visitor_store()
    if newer := store.newer_than(work):
        notify(
            f"This address opens an older state of your work. An edit here keeps both. {last_edit(newer)}",
            topic="newer",
            offer=("Open the newer one", lambda: resume(store.newer_than(work) or work)),
        )
    return newer is not None
