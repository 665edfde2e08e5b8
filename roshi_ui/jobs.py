"""Long work in the background, with progress and a way to cancel."""

import logging
import threading
from collections.abc import Callable
from typing import Any

import streamlit as st

from roshi_core.errors import Cancelled, InputError
from roshi_core.progress import Progress
from roshi_ui.text import error_message, plain


class Job:
    """Runs `work` on a thread of its own, so the rest of the app stays usable. `work` must not call Streamlit."""

    def __init__(self, work: Callable[[Progress], Any]) -> None:
        self.share, self.step = 0.0, "Starting"
        self.result: Any = None
        self.error: str | None = None
        self.cancelled = False
        self._thread = threading.Thread(target=self._run, args=(work,), daemon=True)
        self._thread.start()

    @property
    def running(self) -> bool:
        return self._thread.is_alive() and not self.cancelled

    def cancel(self) -> None:
        """The work stops at its next report."""
        self.cancelled = True

    def wait(self, seconds: float | None = None) -> None:
        self._thread.join(seconds)

    def _report(self, share: float, step: str) -> None:
        if self.cancelled:
            raise Cancelled
        self.share, self.step = min(max(share, 0.0), 1.0), step

    def _run(self, work: Callable[[Progress], Any]) -> None:
        try:
            result = work(self._report)
            self.result = None if self.cancelled else result
        except Cancelled:
            pass
        except InputError as error:
            self.error = str(error)
        except Exception as error:  # A thread has no caller to raise to.
            logging.getLogger(__name__).exception("A background job failed")
            self.error = error_message(error)


def show_job(job: Job | None, key: str) -> None:
    """Progress and a Cancel button while the job runs, its error if it failed, and a rerun of the page at its end."""
    if job is None:
        return
    if job.running:
        _watch(job, key)
    elif job.error:
        st.error(plain(job.error))


@st.fragment(run_every=0.7)
def _watch(job: Job, key: str) -> None:
    if not job.running:
        st.rerun()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.progress(job.share, plain(job.step))
        st.button("Cancel", key=f"cancel-{key}", on_click=job.cancel)
