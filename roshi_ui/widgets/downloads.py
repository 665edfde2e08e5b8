"""Download buttons. A click makes the file in the background, and the browser gets it on whichever screen is open."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import streamlit as st

from roshi_core.export.forms import file_stem
from roshi_core.model.dataset import Dataset
from roshi_core.support.progress import Progress
from roshi_ui.state.jobs import Job, drop_job, show_job
from roshi_ui.state.notices import notify, withdraw
from roshi_ui.state.session import current_workspace
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.addresses import is_served, serve, serve_from_memory
from roshi_ui.widgets.component import Component, Event

Content = Callable[[], bytes | str]
Writer = Callable[[Path, Progress], object]
QUICK_SECONDS = 0.5
_JOB = "download-"
_DELIVERY = Component("downloads", Path(__file__).parent, "downloads.js")


def file_name(dataset: Dataset, ending: str) -> str:
    return f"{file_stem(dataset.name)}_{ending}"


def download(label: str, name: str, content: Content, hint: str, **options: Any) -> None:
    """For a file that fits in memory. `content` must not call Streamlit. The options are those of `_button`."""

    def make(_: Progress) -> str:
        made = content()
        return serve_from_memory(name, made.encode() if isinstance(made, str) else made)

    _button(label, name, make, hint, **options)


def download_file(label: str, name: str, write: Writer, hint: str, **options: Any) -> None:
    """For a file that `write` streams to disk."""
    _button(label, name, lambda progress: serve(name, lambda path: write(path, progress)), hint, **options)


def _button(label: str, name: str, make: Callable[[Progress], str], hint: str, *, key: str = "", **look: Any) -> None:
    """`make` gives the file's address. `key` tells buttons of one label apart, and `look` is `st.button`'s."""
    workspace, key = current_workspace(), f"{_JOB}{key or label}"

    def work(progress: Progress) -> str:
        def report(share: float, step: str) -> None:
            progress(share, f"Writing {name}")

        report(0.05, "")
        return make(report)

    def start() -> None:
        if key not in workspace.jobs:
            workspace.jobs[key] = Job(work)
            workspace.jobs[key].wait(QUICK_SECONDS)
        st.rerun()

    icon = "spinner" if key in workspace.jobs and workspace.jobs[key].running else ":material/download:"
    st.button(label, key, hint, start, icon=icon, **look)


def deliver_downloads(workspace: Workspace) -> None:
    """Progress and Cancel for the files being made, a notice for one that failed, and the rest to the browser."""
    ready = {}
    with st.container(key="roshi-downloads", gap="xsmall"):
        browser = st.container()
        for key, job in [item for item in workspace.jobs.items() if item[0].startswith(_JOB)]:
            if job.running:
                show_job(job, key)
            elif job.result and is_served(job.result) and not job.cancelled:
                ready[job.result] = key
            else:
                drop_job(workspace, key)
                if job.error:
                    notify(f"The download failed. {job.error}", topic="download", is_error=True)

    def on_event(event: Event) -> None:
        if event["address"] in ready:
            drop_job(workspace, ready[event["address"]])
            withdraw("download")

    if ready:
        with browser:
            _DELIVERY.show("downloads", {"addresses": list(ready)}, on_event)
