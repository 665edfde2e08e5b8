"""How labels are named and cut back in charts and tables."""

import streamlit as st

from roshi_core.model.annotation import Annotation
from roshi_core.model.label_groups import label_name
from roshi_ui.support.text import chart_text


def label_text(annotation: Annotation, label: str, depth: int | None) -> str:
    """For a chart."""
    return chart_text(label_name(annotation, label, depth))


def depth_name(depth: int | None) -> str:
    return "All levels" if not depth else "First level" if depth == 1 else f"Down to level {depth}"


def choose_depth(annotation: Annotation, key: str) -> int | None:
    """The level at which to cut labels back, or None for the finest."""
    deepest = max(len(annotation.path(label)) for label in annotation.labels)
    return (
        st.selectbox(
            "Labels",
            range(deepest),
            format_func=depth_name,
            key=key,
            help="Subtypes below this level count as their parent.",
            width=200,
            persist_state="session",
        )
        or None
    )
