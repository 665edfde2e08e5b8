"""Work that starts by itself whenever its inputs change."""

from collections.abc import Callable
from typing import TypeVar

import streamlit as st

from roshi_core.progress import Progress
from roshi_ui.jobs import Job, show_job
from roshi_ui.workspace import Workspace

T = TypeVar("T")
PATIENCE_SECONDS = 2


def result_of(workspace: Workspace, name: str, inputs: object, work: Callable[[Progress], T]) -> T | None:
    """What `work` gives for these inputs. Until it has, its progress or error is shown and the result is None."""
    if name not in workspace.jobs or workspace.notes.get(f"{name} inputs") != inputs:
        if name in workspace.jobs:
            workspace.jobs[name].cancel()
        workspace.jobs[name], workspace.notes[f"{name} inputs"] = Job(work), inputs
        workspace.jobs[name].wait(PATIENCE_SECONDS)
    job = workspace.jobs[name]
    show_job(job, name)
    if job.cancelled or job.error:
        st.button("Try again", f"again-{name}", on_click=workspace.notes.update, args=({f"{name} inputs": None},))
    return job.result
