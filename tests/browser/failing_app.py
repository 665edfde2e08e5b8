"""Roshi's server hooks around a screen that fails in every way it can."""

from functools import partial

import streamlit as st

from roshi_core.support.errors import InputError
from roshi_ui.shell.failures import refusals, screen_errors, show_error


def refuse(message):
    raise InputError(message)


def screen():
    with screen_errors(), refusals():
        st.button("In a callback", on_click=refuse, args=("No **a** here",))
        if st.button("In the screen"):
            refuse("Screen refused")
        st.text_input("The rest of the screen")
        if st.button("A fault"):
            raise KeyError("secret")


app = st.App(screen, on_script_error=partial(show_error, screen))
