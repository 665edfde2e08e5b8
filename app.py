"""Roshi's entry script: `streamlit run app.py`."""

from roshi_ui.shell import run_app

run_app()
