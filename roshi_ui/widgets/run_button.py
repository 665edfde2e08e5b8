"""Long work that waits for a button."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from roshi_core.support.progress import Progress
from roshi_ui.state.jobs import drop_job, job_for, show_job
from roshi_ui.state.workspace import Workspace

T = TypeVar("T")


@dataclass(frozen=True)
class RunButton:
    label: str
    hint: str
    row: DeltaGenerator
    """Where the button goes. Its progress shows where the work is given to it."""
    disabled: bool = False

    def result(self, workspace: Workspace, name: str, inputs: object, work: Callable[[Progress], T]) -> T | None:
        """Like `result_of`, but the work waits for a click. A method keeps its result in the workspace, as `name`."""
        if name in workspace.jobs and workspace.jobs[name].inputs != inputs:
            drop_job(workspace, name)
        job, kept = workspace.jobs.get(name), workspace.result(name)
        running, result = bool(job and job.running), job.result if job else None
        is_done = not kept.stale if kept else result is not None
        if self.row.button(
            "Run again" if kept else self.label,
            f"run-{name}",
            self.hint,
            type="secondary" if is_done else "primary",
            icon=":material/play_arrow:",
            disabled=self.disabled or running,
        ):
            drop_job(workspace, name)
            job_for(workspace, name, inputs, work).wait(0.5)
            st.rerun()
        show_job(job, name)
        if job and running and not job.running:  # It ended while this was drawn.
            st.rerun()
        return result
