"""A table in which the user places someone else's labels on the immune tree."""

from collections.abc import Mapping

import pandas as pd
import streamlit as st

from roshi_core.methods.immclassifier.labels import Meaning
from roshi_core.methods.immclassifier.tree import NAMES
from roshi_ui.widgets.tables import count_column, table_size

LEFT_OUT = "(leave out)"


def edit_meanings(labels: pd.Categorical, proposed: Mapping[str, Meaning], key: str) -> dict[str, Meaning]:
    counts = labels.value_counts().loc[lambda cells: cells > 0]
    places = [proposed[label].node or LEFT_OUT for label in counts.index]
    table = pd.DataFrame({"Label": list(counts.index), "Cells": counts.to_numpy(), "type": places})
    edited = st.data_editor(
        table,
        key=key,
        hide_index=True,
        disabled=("Label", "Cells"),
        **table_size(table, 10),
        column_config={
            "Cells": count_column(width="small"),
            "type": st.column_config.SelectboxColumn(
                "Type on the tree",
                help="Roshi's proposal. Double-click to change it. A broader type is fine where no subtype fits.",
                options=[LEFT_OUT, *NAMES],
                required=True,
            ),
        },
    )
    changes = zip(counts.index, places, edited["type"], strict=True)
    return {**proposed, **{label: Meaning(new if new in NAMES else None) for label, old, new in changes if new != old}}
