"""One look for every table, and its download."""

import math
from collections.abc import Mapping
from typing import Any

import pandas as pd
import streamlit as st

from roshi_core.export.spreadsheets import table_csv
from roshi_core.model.dataset import Dataset
from roshi_ui.widgets.downloads import download, file_name

ROW_HEIGHT = 28


def _size(table: pd.DataFrame, max_rows: int) -> dict[str, Any]:
    """Arguments for a compact table that scrolls beyond `max_rows`."""
    return {"row_height": ROW_HEIGHT, "height": 38 + ROW_HEIGHT * min(max(len(table), 1), max_rows)}


def show_table(
    table: pd.DataFrame, columns: Mapping[str, Any] | None = None, max_rows: int = 12, **options: Any
) -> Any:
    """`columns` holds titles or configurations. The index is shown if it has one, as `_index`."""
    columns, size = columns or {}, _size(table, max_rows)
    # Streamlit cuts a number off at its column's step, where it should round.
    steps = {name: config["type_config"].get("step") for name, config in columns.items() if isinstance(config, dict)}
    digits = {name: round(-math.log10(step)) for name, step in steps.items() if step and name in table}
    table = table.astype(dict.fromkeys(digits, float)).round(digits)
    hidden = "_index" not in columns
    return st.dataframe(table, column_config=columns, hide_index=hidden, placeholder="", **size, **options)


def edit_column(table: pd.DataFrame, name: str, choices: list[str], hint: str, **options: Any) -> pd.DataFrame:
    """A table of labels and their `Cells`, in which the user picks the values of one column."""
    menu = st.column_config.SelectboxColumn(options=choices, required=True, help=hint)
    columns, fixed = {"Cells": count_column(), name: menu}, table.columns.drop(name)
    return st.data_editor(table, hide_index=True, disabled=fixed, column_config=columns, **_size(table, 12), **options)


def count_column(title: str | None = "Cells", hint: str | None = None, **options: Any) -> Any:
    return st.column_config.NumberColumn(title, help=hint, format="localized", **options)


def share_column(title: str | None = None, hint: str | None = None, step: float = 0.01, **options: Any) -> Any:
    """Shows values from 0 to 1 as percentages, rounded to `step`."""
    return st.column_config.NumberColumn(title, help=hint, format="percent", step=step, **options)


def bar_column(title: str, most: float = 1, **options: Any) -> Any:
    """Shows values as bars, by default shares from 0 to 1."""
    look = options or {"format": "percent", "step": 0.01}
    return st.column_config.ProgressColumn(title, min_value=0, max_value=most, **look)


def indented(path: tuple[str, ...]) -> str:
    """A type's name, set in as on the tree."""
    return "\u2003" * (len(path) - 1) + path[-1]


def download_table(dataset: Dataset, name: str, table: pd.DataFrame) -> None:
    """`name` is on the button and in the file's name."""
    file = file_name(dataset, f"{name.lower().replace(' ', '_')}.csv")
    download(name, file, lambda: table_csv(table), "Downloads the table as a CSV file.")
