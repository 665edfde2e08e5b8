"""Long work in the background, with progress and a way to cancel."""

from __future__ import annotations

import logging
import threading
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import streamlit as st

from roshi_core.support.errors import Cancelled, InputError
from roshi_core.support.progress import Progress
from roshi_core.support.threads import before_each_block
from roshi_ui.support.addresses import publish
from roshi_ui.support.text import error_message, plain

if TYPE_CHECKING:
    from roshi_ui.state.workspace import Workspace

T = TypeVar("T")
PATIENCE_SECONDS = 2
"""Quicker work shows no progress."""
_BAR = st.components.v2.component(
    "roshi_progress",
    html="<label><span></span><progress></progress></label>",
    js=Path(__file__).with_name("progress_bar.js").read_text("utf-8"),
    css=Path(__file__).with_name("progress_bar.css").read_text("utf-8"),
)


class Job:
    """Runs `work` on a thread of its own, so the rest of the app stays usable. `work` must not call Streamlit."""

    def __init__(self, work: Callable[[Progress], Any], inputs: Any = None) -> None:
        self.inputs = inputs
        self.share, self.step = 0.0, "Starting"
        self.result: Any = None
        self.error: str | None = None
        self.cancelled = False
        self.address = publish(self)
        self._thread = threading.Thread(target=self._run, args=(work,), daemon=True)
        self._thread.start()

    @property
    def running(self) -> bool:
        return self._thread.is_alive() and not self.cancelled

    def status(self) -> dict[str, object]:
        return {"running": self.running, "share": float(self.share), "step": self.step}

    def cancel(self) -> None:
        """The work stops at its next report or block of cells."""
        self.cancelled = True

    def wait(self, seconds: float | None = None) -> None:
        """A click that came meanwhile takes over here. `st.rerun` would undo one that leads to another screen."""
        self._thread.join(seconds)
        st.session_state.get("screen")  # Streamlit looks for a newer click whenever this is read.

    def _stop_if_cancelled(self) -> None:
        if self.cancelled:
            raise Cancelled

    def _report(self, share: float, step: str) -> None:
        self._stop_if_cancelled()
        self.share, self.step = min(max(share, 0.0), 1.0), step

    def _run(self, work: Callable[[Progress], Any]) -> None:
        before_each_block.set(self._stop_if_cancelled)
        try:
            result = work(self._report)
            self.result = None if self.cancelled else result
        except Cancelled:
            pass
        except Exception as error:  # A thread has no caller to raise to.
            if not isinstance(error, InputError):
                logging.getLogger(__name__).exception("A background job failed")
            self.error = error_message(error)


def job_for(workspace: Workspace, name: str, inputs: object, work: Callable[[Progress], Any]) -> Job:
    """The job of this name for these inputs, started if need be. One for other inputs is cancelled."""
    if name not in workspace.jobs or workspace.jobs[name].inputs != inputs:
        drop_job(workspace, name)
        workspace.jobs[name] = Job(work, inputs)
    return workspace.jobs[name]


def drop_job(workspace: Workspace, name: str) -> None:
    if job := workspace.jobs.pop(name, None):
        job.cancel()


def result_of(workspace: Workspace, name: str, inputs: object, work: Callable[[Progress], T]) -> T | None:
    """What `work` gives for these inputs. Until it has, its progress or error is shown and the result is None."""
    earlier, job = workspace.jobs.get(name), job_for(workspace, name, inputs, work)
    if job is not earlier:
        job.wait(PATIENCE_SECONDS)
    show_job(job, name)
    if job.cancelled or job.error:
        st.button("Try again", f"again-{name}", on_click=drop_job, args=(workspace, name))
    return job.result


def show_job(job: Job | None, key: str) -> None:
    """Progress and a Cancel button while the job runs, its error if it failed, and a rerun of the page at its end."""
    if job is None:
        return
    if job.running:
        with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
            _BAR(key=f"progress-{key}", data={**job.status(), "address": job.address}, on_ended_change=lambda: None)
            st.button("Cancel", key=f"cancel-{key}", on_click=job.cancel)
    elif job.error:
        st.error(plain(job.error))
