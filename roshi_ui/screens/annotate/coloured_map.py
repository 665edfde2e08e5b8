"""The map of the Annotate screen, and the choice of what its colours show."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from roshi_core.analysis.conditions.choices import can_be_conditions, colours_in_order, groups_of
from roshi_core.analysis.workbench.clusters import group_columns
from roshi_core.model.annotation import STATUS_LABELS, Annotation
from roshi_core.support.errors import InputError
from roshi_ui.screens.annotate.gates import choose_axes
from roshi_ui.screens.annotate.populations.state import current_overview, outlined_cells
from roshi_ui.screens.annotate.state import STATES, View, filtered_cells
from roshi_ui.screens.annotate.states import choose_state
from roshi_ui.state.view_state import follows, shows
from roshi_ui.state.workspace import Workspace
from roshi_ui.widgets.choices import select, select_for
from roshi_ui.widgets.labels import depth_choices
from roshi_ui.widgets.map import Colouring, by_category, by_column, by_gene, by_label, by_value, show_map

_UNLABELLED: dict[str, Any] = {"label_visibility": "collapsed"}


def show_coloured_map(workspace: Workspace, view: View, annotation: Annotation) -> None:
    def choose(way: str) -> None:
        view.colour_by = way
        if way == "State":
            st.session_state["side"] = STATES

    with st.container(horizontal=True, vertical_alignment="center", wrap=False, gap="xsmall"):
        st.markdown("**Colour by**", width="content")
        select("Colour by", list(_COLOURINGS), view.colour_by, choose, key="view-colour_by", width=120, **_UNLABELLED)
        colouring = _COLOURINGS[view.colour_by](workspace, view, annotation)
        st.toggle(
            "Gate",
            help="Plots any two genes, antibodies, scores or quality measures against each other in place of the map. "
            "Lasso there to select cells.",
            width="content",
            **shows(view, "gating"),
        )
    plot = choose_axes(workspace, view, annotation) if view.gating else None
    changed = view.changes.changed if view.changes else None
    show_map(
        workspace,
        colouring or _labels(view, annotation),
        key="map",
        height="calc(var(--map-height) - 43px)" if plot else "var(--map-height)",
        coordinates=plot.points if plot else None,
        axes=plot.axes if plot else None,
        highlight=changed if view.changes_alone else _alone(workspace, view, annotation),
        outline=outlined_cells(workspace, view),
        legend=colouring is not None,
    )


def _alone(workspace: Workspace, view: View, annotation: Annotation) -> np.ndarray | None:
    if (label := view.alone) not in annotation.labels:
        view.alone = None
        return None
    if label == "filtered":
        return filtered_cells(workspace)
    return view.remember("alone", (annotation, label), lambda: annotation.cells_of(label))


def _labels(view: View, annotation: Annotation) -> Colouring:
    return view.remember("labels", (annotation, view.depth), lambda: by_label(annotation, view.depth))


def _choose_level(workspace: Workspace, view: View, annotation: Annotation) -> None:
    """Labels need no legend under the map: the tree is theirs."""
    select_for(view, "depth", "Level", depth_choices(annotation), **_UNLABELLED)


def _choose_population(workspace: Workspace, view: View, annotation: Annotation) -> Colouring:
    overview = current_overview(workspace, view)
    colours = {population.name: population.colour for population in overview.populations}
    st.space("stretch")
    return view.remember(
        "populations",
        (overview,),
        lambda: by_category(pd.Categorical.from_codes(overview.codes, list(colours)), "Population", colours),
    )


def _choose_confidence(workspace: Workspace, view: View, annotation: Annotation) -> Colouring:
    def colouring() -> Colouring:
        confidence = annotation.confidence_at(view.depth)
        percent = np.where(annotation.cells_of(*STATUS_LABELS), np.nan, 100 * confidence)
        # The scale runs downwards, so that the cells that need a look stand out.
        return by_value(percent, "Confidence, in %", (100, 50), missing="no type")

    _choose_level(workspace, view, annotation)
    return view.remember("confidence", (annotation, view.depth), colouring)


def _choose_score(workspace: Workspace, view: View, annotation: Annotation) -> Colouring | None:
    name = select_for(view, "cell_type", "Type", workspace.recipe.tree.names, **_UNLABELLED)
    if name not in workspace.recipe.panel:
        return None
    return view.remember(
        "score",
        (annotation, name),
        lambda: by_value(annotation.score(name), f"Score of {name} (−log10 p)", missing="not tested for it"),
    )


def _choose_gene(workspace: Workspace, view: View, annotation: Annotation) -> Colouring | None:
    dataset = workspace.dataset

    def choose(typed: str | None) -> None:
        found = dataset.genes.match([typed.strip()])[0].column if typed else None
        if typed and found is None:
            raise InputError(f"The data has no gene “{typed}”.")
        view.gene = found

    st.selectbox(
        "Gene",
        view.gene_symbols(dataset),
        index=None,
        placeholder="Search the genes",
        accept_new_options=True,
        filter_mode="prefix",
        label_visibility="collapsed",
        **follows("gene", None if view.gene is None else dataset.genes.symbols[view.gene], choose),
    )
    return None if view.gene is None else by_gene(dataset, view.gene)


def _choose_column(workspace: Workspace, view: View, annotation: Annotation) -> Colouring | None:
    columns = workspace.all_columns()
    names = list(dict.fromkeys([*group_columns(workspace.dataset, ("type|label|annot", "cluster")), *columns]))
    if (name := select_for(view, "column", "Column", names, placeholder="The data has none", **_UNLABELLED)) is None:
        return None
    dataset, recipe = workspace.dataset, workspace.recipe
    if name in group_columns(dataset) and can_be_conditions(dataset, name):
        groups, colours = groups_of(dataset, name), colours_in_order(dataset, recipe, name)
        inputs: tuple = (name, *colours.items())
        return view.remember("column", inputs, lambda: by_category(groups.set_categories([*colours]), name, colours))
    inputs = (name, *workspace.current_results().values())
    return view.remember("column", inputs, lambda: by_column(columns[name], name))


_COLOURINGS: dict[str, Callable[[Workspace, View, Annotation], Colouring | None]] = {
    "Label": _choose_level,
    "Population": _choose_population,
    "Confidence": _choose_confidence,
    "Score": _choose_score,
    "State": choose_state,
    "Gene": _choose_gene,
    "Column": _choose_column,
}
