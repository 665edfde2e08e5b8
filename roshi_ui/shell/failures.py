"""What happens when an action is refused or fails: the screen stays as it was, and a message says why.

To refuse, any callback or button raises an `InputError` before it changes anything.
"""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import streamlit as st

from roshi_core.support.errors import InputError
from roshi_ui.support.text import error_message, plain


def show_error(draw: Callable[[], None], error: Exception) -> bool:
    """Streamlit's `on_script_error`, for the app that `draw` draws."""
    if not st.session_state.pop("screen_failed", False):
        # A callback failed, so Streamlit skips the script. A run that draws nothing makes the browser forget what is
        # typed and open, even if another run follows at once.
        _show_refusal(error_message(error))
        try:
            draw()
        except Exception as second:  # Nothing above this would show it.
            logging.getLogger(__name__).exception("The screen failed after a refused action")
            show_error(draw, second)
    else:
        st.error(plain(error_message(error)), icon=":material/error:")
    return True


@contextmanager
def screen_errors() -> Iterator[None]:
    """Around all that the app draws, so that `show_error` can tell its errors from those of callbacks."""
    try:
        yield
    except Exception:
        st.session_state["screen_failed"] = True
        raise


@contextmanager
def refusals() -> Iterator[None]:
    """Around a screen. If it stops on an `InputError` it is drawn again, and only a second one takes its place."""
    refused = st.session_state.pop("refused", None)
    try:
        yield
    except InputError as error:
        if refused is None:
            st.session_state["refused"] = str(error)
            st.rerun()
        st.error(plain(error), icon=":material/error:")
    else:
        if refused:
            _show_refusal(refused)


def _show_refusal(message: str) -> None:
    st.toast(plain(message), icon=":material/block:", duration="long")


def is_a_fault(record: logging.LogRecord) -> bool:
    """Whether the terminal should get this traceback. A refusal of the user's input is no fault of the program."""
    return not (record.exc_info and isinstance(record.exc_info[1], InputError))
