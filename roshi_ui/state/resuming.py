"""Take up saved work: the one that a tab's address names, or one that the user chose."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import streamlit as st

from roshi_core.read.recipes.fit_recipe import fitted
from roshi_core.support.errors import InputError
from roshi_core.support.progress import Progress
from roshi_core.work.open_datasets import is_current, shared_dataset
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
    store.tidy(open_work.files_in_use())


def _missing_file(work: SavedWork) -> Path | None:
    return next((path for path in (*work.source.paths, work.source.metadata) if path and not path.exists()), None)


def _restored(work: SavedWork, progress: Progress) -> Workspace:
    record = work.record
    if path := _missing_file(work):
        raise InputError(
            f"The work on “{record.name}” needs “{path}”, which is no longer there. Put it back, or download "
            "the work's recipe under Recent work under Open data and load it under Publish › Export."
        )
    dataset = shared_dataset(work.source, progress)
    done, undone = work.edits(record.done), work.edits(record.undone)
    notice = fitted(done[-1].recipe, dataset, record.version)[1]
    for edits in (done, undone):
        edits[:] = [replace(edit, recipe=fitted(edit.recipe, dataset, record.version)[0]) for edit in edits]
    results = work.results(dataset)
    return Workspace(
        dataset,
        done,
        undone,
        embedding=record.embedding,
        focus_key=work.focus_key,
        results=results,
        notes={"fitted": notice},
    )


def _take_up(work: SavedWork, workspace: Workspace | None, error: str | None) -> None:
    """The next click can end the run at any call of Streamlit. Until "resuming" is deleted, this is then repeated."""
    if workspace is None:
        session.current_workspace()
        if error:
            was_missing = _missing_file(work)
            notify(error, topic="resuming", holds=(lambda: _missing_file(work)) if was_missing else None)
        del st.session_state["resuming"]
        return
    autosave = Autosave(session.visitor_store(), workspace, work)
    session.adopt(workspace, autosave)
    if notice := workspace.notes["fitted"]:
        notify(notice)
    has_newer = _offer_newer(work)
    lost = [maker for maker in work.record.results if maker not in workspace.results]
    for maker in lost:
        notify(
            f"The data has changed since this work was saved. Compute this result again: {maker.replace('_', ' ')}.",
            holds=partial(lambda own: own not in workspace.results, maker),
        )
    relabelled = session.notify_if_relabelled(work.record.version)
    del st.session_state["resuming"]
    if relabelled and not (lost or has_newer):
        autosave.save(workspace)  # In the present version, of which nothing needs to be said.


def _offer_newer(work: SavedWork) -> bool:
    store = session.visitor_store()
    if newer := store.newer_than(work):
        last = f"{ago(newer.record.saved_at).lower()}: {newer.record.done[-1].description}"
        notify(
            f"This address opens an older state of your work. A newer one was saved {last}. An edit here keeps both.",
            topic="newer",
            offer=("Open the newer one", lambda: resume(store.newer_than(work) or work)),
        )
    return newer is not None
