"""The settings that another method's result came from, and whether it is stale."""

import streamlit as st

from roshi_core.export.methods import filter_limits
from roshi_core.model.result import Result
from roshi_ui.support.text import plain


def show_origin(result: Result, summary: str = "") -> None:
    """Belongs above every result. `summary` is a line of Markdown on what was found, and is followed by its notes."""
    origin, lines = result.origin, [result.origin.methods]
    if origin.filters is not None:
        lines.append(f"Filters: {', '.join(filter_limits(origin.filters)) or 'none'}.")
    if neighbours := origin.neighbours:
        aligned = f", aligned by “{neighbours.batch_column}”" if neighbours.batch_column else ""
        lines.append(
            f"Neighbours: {'the file’s own, or else ' * (neighbours.source == 'file')}{neighbours.count}, from "
            f"{neighbours.components} components of {neighbours.variable_genes:,} genes{aligned}."
        )
    if result.stale:
        st.warning(f"**This result is stale.** {result.stale} Run it again.", icon=":material/history:")
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        notes = plain(" ".join(result.details.get("notes", ())))
        st.markdown(summary + f" :gray[{notes}]" * bool(notes), width="stretch")
        with st.popover("Settings of this result", type="tertiary"), st.container(width=420):
            for line in lines:
                st.markdown(plain(line))
