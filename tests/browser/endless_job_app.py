"""Roshi with a check of copy number that goes on until a file appears, and reports its progress meanwhile."""

import os
import time
from functools import partial
from pathlib import Path

import streamlit as st

from roshi_core.methods.copy_number import check
from roshi_core.support.errors import InputError
from roshi_ui.shell import server
from roshi_ui.shell.failures import show_error
from roshi_ui.state.jobs import Job


def endless(*cells, progress, **options):
    for step in range(10**6):
        if Path(os.environ["END_OF_JOB"]).exists():
            raise InputError("The job has ended")
        progress(step % 100 / 100, f"Step **{step}**")
        time.sleep(0.1)


check.check_copy_number = endless
if seconds := os.environ.get("WAIT_FOR_JOB"):  # Long enough for a click to come meanwhile, on any machine.
    Job.wait = lambda job, _=None, wait=Job.wait: wait(job, float(seconds))

# Given a function, Streamlit sends every request through it, also a first one that names a file in pages/.
app = st.App(
    server.draw,
    lifespan=server.lifespan,
    middleware=server.MIDDLEWARE,
    on_script_error=partial(show_error, server.draw),
)
