"""Choose one of several values, where the choice lives in the recipe or in a view and not in the widget."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

import streamlit as st

from roshi_ui.state.view_state import ViewState, follows

Choices = Mapping[Any, str] | Iterable[str]
"""Values with their titles, or names that are their own titles."""


def select(
    label: str, choices: Choices, value: Any, choose: Callable[[Any], object], hint: str = "", *, key: str, **look: Any
) -> None:
    """A menu that always shows `value`, even if it is no longer on offer. `look` goes to `st.selectbox`."""
    titles = dict(choices) if isinstance(choices, Mapping) else {name: name for name in choices}
    if value is not None:
        titles.setdefault(value, str(value))
    values, shown = {title: choice for choice, title in titles.items()}, titles.get(value)
    index = None if shown is None else list(values).index(shown)
    bound = follows(key, shown, lambda title: choose(values.get(title)), index=index)
    st.selectbox(label, list(values), help=hint or None, **(look | bound))


def select_for(view: ViewState, field: str, label: str, choices: Choices, hint: str = "", **look: Any) -> Any:
    """The menu of one field of a view, and its value. One that is no longer on offer gives way to the first."""
    if (value := getattr(view, field)) not in choices:
        setattr(view, field, value := next(iter(choices), None))
    select(label, choices, value, partial(setattr, view, field), hint, key=f"view-{field}", **look)
    return value


def segments(label: str, titles: Iterable[str], key: str, default: str = "", hint: str = "") -> str:
    """A row of buttons that changes only what is shown. The label shows if there is a hint."""
    titles = list(titles)
    return st.segmented_control(
        label,
        titles,
        default=default or titles[0],
        required=True,
        key=key,
        help=hint or None,
        label_visibility="visible" if hint else "collapsed",
        size="large" if hint else "medium",
        persist_state="session",
    )
