"""A table in which the user places someone else's labels on the immune tree."""

from collections.abc import Mapping

import pandas as pd

from roshi_core.methods.immclassifier.labels import Meaning
from roshi_core.methods.immclassifier.tree import NAMES
from roshi_ui.widgets.tables import edit_column

LEFT_OUT = "(leave out)"


def edit_meanings(labels: pd.Categorical, proposed: Mapping[str, Meaning], key: str) -> dict[str, Meaning]:
    counts = labels.value_counts().loc[lambda cells: cells > 0]
    places = [proposed[label].node or LEFT_OUT for label in counts.index]
    table = pd.DataFrame({"Label": list(counts.index), "Cells": counts.to_numpy(), "Type": places})
    hint = "Double-click to change Roshi's proposal. A broader type is fine where no subtype fits."
    edited = edit_column(table, "Type", [LEFT_OUT, *NAMES], hint, key=key)
    changes = zip(counts.index, places, edited["Type"], strict=True)
    return {**proposed, **{label: Meaning(new if new in NAMES else None) for label, old, new in changes if new != old}}
