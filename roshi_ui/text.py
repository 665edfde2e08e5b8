"""Keep users' text as text wherever it is shown."""

import html
import re


def plain(text: object) -> str:
    """For anything that Streamlit reads as Markdown: labels, captions, messages and help."""
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", str(text))


def chart_text(text: object) -> str:
    """For Plotly, which reads tags in names, ticks and hover text."""
    return html.escape(str(text), quote=False)
