"""Read data in the background. The open work is replaced only once the reading has succeeded."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import streamlit as st

from roshi_core.model.dataset import Source
from roshi_core.read.matrix.inventory import ChoiceNeeded
from roshi_core.support.progress import Progress
from roshi_core.work.start import Start, add_samples, go_on
from roshi_ui.state import session
from roshi_ui.state.jobs import Job, drop_job, show_job
from roshi_ui.state.notices import notify, withdraw
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.text import plain

Starter = Callable[[Source, Progress], Start]
"""Reads the data and gives its first recipe. It must not call Streamlit."""

OPENED_COUNT = "data-opened"
"""Part of the keys of widgets that start afresh with each dataset."""


def start_opening(workspace: Workspace, source: Source, starter: Starter) -> None:
    def read(progress: Progress) -> Start | ChoiceNeeded:
        try:
            return starter(source, progress)
        except ChoiceNeeded as question:
            return question.with_traceback(None)

    drop_job(workspace, "opening")
    workspace.jobs["opening"] = Job(read, (source, starter))


def read_again(workspace: Workspace, **changes: object) -> None:
    """Read the open files with other `ReadOptions`."""
    source = workspace.dataset.source
    reopen(workspace, replace(source, options=source.options.replace(**changes)))


def reopen(workspace: Workspace, source: Source) -> None:
    """Go on with the open work, on the same files with other options or metadata."""
    start_opening(workspace, source, partial(go_on, workspace.recipe))


def start_adding(workspace: Workspace, source: Source) -> None:
    """Go on with the open work, on its files and further ones."""
    start_opening(workspace, source, partial(add_samples, workspace.dataset, workspace.recipe))


def show_opening(workspace: Workspace) -> None:
    """Progress, a question or a refusal. When the data is ready, it becomes the tab's work."""
    if (job := workspace.jobs.get("opening")) is None or job.cancelled:
        return
    job.wait(0.5)
    if job.running:
        show_job(job, "opening")
    elif isinstance(job.result, ChoiceNeeded):
        _ask(workspace, job, job.result)
    elif job.error:
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.error(f"{plain(job.error)} Your open work is unchanged.", icon=":material/error:")
            st.button("Close", "data-close-error", on_click=job.cancel, type="tertiary")
    elif job.result.learnt_from not in (None, workspace.recipe):  # It was edited in the meantime.
        start_adding(workspace, job.inputs[0])
        st.rerun()
    else:
        del workspace.jobs["opening"]
        _take_up(workspace, job.result)
        st.rerun()


def _ask(workspace: Workspace, job: Job, question: ChoiceNeeded) -> None:
    source, starter = job.inputs
    with st.container(border=True):
        st.markdown(f":material/help: {plain(question.question)} Which do you mean?")
        with st.container(horizontal=True):
            for number, (words, value) in enumerate(question.choices.items()):
                answer = replace(source, options=source.options.replace(**{question.option: value}))
                st.button(plain(words), f"data-answer-{number}", None, start_opening, (workspace, answer, starter))
            st.button("Cancel", "data-no-answer", on_click=job.cancel, type="tertiary")


def _take_up(before: Workspace, start: Start) -> None:
    workspace = session.open_start(start)
    st.session_state[OPENED_COUNT] = st.session_state.get(OPENED_COUNT, 0) + 1
    if start.goes_on:
        _carry_over(before, workspace)
        if start.description:
            workspace.edit(start.recipe, start.description)
            workspace.dropped = start.dropped
            session.say_how_it_started(workspace, start)
    else:
        st.session_state["data-tab"] = "Samples and metadata" if workspace.dataset.reading.sample_column else "Quality"


def _carry_over(before: Workspace, workspace: Workspace) -> None:
    """The history stays. What rested on the earlier reading goes, and the user is told."""
    old, new = before.dataset, workspace.dataset
    workspace.done, workspace.undone = before.done, before.undone
    workspace.embedding, workspace.focus_key = before.embedding, before.focus_key
    if (new.source.paths, new.source.options) == (old.source.paths, old.source.options):
        workspace.results, workspace.selection = before.results, before.selection
    keys: dict[str, str] = {}  # A cell's key rests on its values, which another matrix changes.
    if old.cell_names.equals(new.cell_names) and any(e.recipe.cell_sets for e in (*before.done, *before.undone)):
        pairs = zip(old.keys_of(slice(None)), new.keys_of(slice(None)), strict=True)
        keys = {then: now for then, now in pairs if then != now}
    withdraw("dropped")
    # From every step, or undo would bring back what cannot be computed any more.
    workspace.fit_history(lambda r: r.with_cells_renamed(keys) if keys else r, counts_changed=new.scale != old.scale)
    if lost := [f"“{maker.replace('_', ' ')}”" for maker in before.results if maker not in workspace.results]:
        notify(f"These results do not fit the data as it is now, and were removed: {', '.join(lost)}.")
