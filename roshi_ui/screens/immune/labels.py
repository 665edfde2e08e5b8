"""The classifier's labels on the map, and one cell's probabilities on the tree."""

import pandas as pd
import streamlit as st

from roshi_core.analysis.evaluation.classifier_comparison import tree_path
from roshi_core.methods.immclassifier.classification import COLOURS
from roshi_core.methods.immclassifier.tree import NAMES, path
from roshi_core.model.result import Result
from roshi_ui.screens.immune.state import DEPTH_HELP, DEPTHS, MAKER, ImmuneView, labels_of, node_colours, shown_names
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.text import plain
from roshi_ui.widgets.choices import segments
from roshi_ui.widgets.map import Colouring, by_category, by_value, show_map
from roshi_ui.widgets.tables import bar_column, indented, share_column, show_table
from roshi_ui.widgets.tabs import map_height


def show_labels(workspace: Workspace, view: ImmuneView, result: Result) -> None:
    names = shown_names(workspace)

    def colouring() -> Colouring:
        if by not in DEPTHS:
            return by_value(result.table[f"{MAKER}_confidence"], by, (0, 1), "no type")
        cut = [tree_path(label)[: DEPTHS[by]][-1] for label in labels_of(result).categories]
        labels = pd.Categorical(cut, [label for label in COLOURS if label in cut]).take(labels_of(result).codes)
        return by_category(labels.rename_categories(names), "Classifier's label", node_colours(workspace))

    left, right = st.columns([3, 2], gap="large")
    with left:
        hint = f"{DEPTH_HELP} Confidence is the probability of each cell's label."
        by = segments("Colour by", [*DEPTHS, "Confidence"], "classifier-colours", "Finest", hint)
        colours = view.remember("map", (result, workspace.annotation, by), colouring)
        show_map(workspace, colours, key="classifier-map", height=map_height(415))
    with right:
        if workspace.clicked_cell is None:
            _show_counts(workspace, result)
        else:
            _show_cell(workspace, result, workspace.clicked_cell)


def _show_counts(workspace: Workspace, result: Result) -> None:
    exact, reasons = labels_of(result).value_counts(), result.table[f"{MAKER}_reason"].value_counts()
    below = {name: sum(cells for node, cells in exact.items() if name in tree_path(node)) for name in NAMES}
    st.markdown("**Cells of each type** :gray[· click a cell to see its probabilities]", help="With its subtypes.")
    table = pd.DataFrame({"Cells": below}).query("Cells > 0")
    _show_tree(workspace, table, {"Cells": bar_column("Cells", most=max(*below.values(), 1), format="localized")})
    st.caption(f"Without a type: {', '.join(f'{n:,} {reason}' for reason, n in reasons.items() if n) or 'none'}.")


def _show_cell(workspace: Workspace, result: Result, cell: int) -> None:
    row, annotation, arrays = result.table.iloc[cell], workspace.annotation, result.arrays
    reason = "" if pd.isna(row[f"{MAKER}_reason"]) else f" ({row[f'{MAKER}_reason']})"
    label = shown_names(workspace)[row[f"{MAKER}_label"]]
    st.markdown(
        f"{plain(workspace.dataset.cell_names[cell])}: **{plain(label)}**{reason}. "
        f"Its label on the Annotate screen is {plain(annotation.labels[annotation.codes[cell]])}."
    )
    if not arrays:
        st.info("Run again to see each type's probability. This work was saved with the labels alone.")
    elif arrays["set_aside"][cell] < 0:
        table = pd.DataFrame({name: arrays[name][cell].astype(float) for name in ("mean", "deviation")}, NAMES)
        deviation = share_column("±", "The standard deviation of the ten networks.")
        _show_tree(workspace, table.query("mean >= 0.005"), {"mean": bar_column("Probability"), "deviation": deviation})
    st.button("All cells", "classifier-all", on_click=setattr, args=(workspace, "clicked_cell", None))


def _show_tree(workspace: Workspace, table: pd.DataFrame, columns: dict[str, object]) -> None:
    names, heading = shown_names(workspace), st.column_config.TextColumn("Type", width=240)
    show_table(table.rename(lambda node: indented((*path(node)[:-1], names[node]))), {"_index": heading, **columns}, 18)
