"""Choose the normal cells and the samples, and start the check."""

from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from roshi_core.analysis.evaluation.known import label_columns
from roshi_core.methods.copy_number.check import check_copy_number, paper_filters
from roshi_core.methods.copy_number.lineages import MIN_NORMAL_CELLS
from roshi_core.methods.copy_number.normal_cells import (
    TRUE,
    NormalCells,
    WhichAreNormal,
    default_normal_types,
    normal_by_type,
    suspected_cells,
    types_with_cells,
)
from roshi_core.model.annotation import Annotation
from roshi_core.model.layers import kept_cells
from roshi_core.support.progress import Progress
from roshi_ui.screens.copy_number.state import MAKER, CopyNumberView
from roshi_ui.state.view_state import follows, shows
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.text import plain
from roshi_ui.widgets.choices import select_for
from roshi_ui.widgets.run_button import RunButton

ONE_SAMPLE = "(all cells are one sample)"
RULES = {"shared": "Long changes shared by groups of cells", "paper": "The scROSHI paper's Ward tree"}


def show_setup(workspace: Workspace, view: CopyNumberView) -> None:
    dataset = workspace.dataset
    columns = view.remember("columns", (), lambda: label_columns(dict(dataset.obs.rename(columns=str).items())))
    if view.sample is None:
        view.sample = dataset.sample_column or ONE_SAMPLE

    with (row := st.container(horizontal=True, vertical_alignment="bottom")):
        hint = "Every cell is compared with these. Choose cells that you know are not malignant."
        select_for(view, "normal_from", "Normal cells from", ["Types", "A column", "The selection"], hint, width=150)
        normal = _choose_normal(workspace, view, columns)
        count = int(normal.mask.sum())
        hint = "Each sample is compared with its own normal cells, or with all of them if it has too few."
        select_for(view, "sample", "Sample column", [ONE_SAMPLE, *columns, view.sample], hint, width=210)
        with st.popover("Options", icon=":material/tune:"), st.container(width=400):
            _show_options(workspace, view)
    hint = "Gives every cell a score and a call. Your labels do not change."
    check = partial(_check, workspace, replace(view), normal, workspace.annotation)
    button = RunButton("Run the check", hint, row, disabled=count < MIN_NORMAL_CELLS)
    question = button.result(workspace, MAKER, None, check)
    if question and question[0] == _choices(view):
        _ask(view, question[1])
    elif count < MIN_NORMAL_CELLS:
        st.warning(
            f"The check needs at least {MIN_NORMAL_CELLS} normal cells, and {count} are chosen. Choose types that are "
            "known to be normal in this tissue, a column or a selection."
        )
    elif MAKER not in workspace.results:
        st.caption(f"{count:,} of {dataset.n_cells:,} cells are taken as normal.")


def _ask(view: CopyNumberView, question: WhichAreNormal) -> None:
    """One button for each side that types or values can name."""
    field = "normal_types" if view.normal_from == "Types" else "normal_values"
    with st.container(border=True, width=760):
        st.markdown(f":material/help: {plain(question)}")
        with st.container(horizontal=True, vertical_alignment="center"):
            for side in question.sides if set(question.sides[0]).isdisjoint(question.sides[1]) else ():
                if side:
                    st.button(plain(f"Take {' and '.join(side)} as normal"), on_click=setattr, args=(view, field, side))
            st.caption("Or choose the normal cells above. Then run the check again.")


def _choose_normal(workspace: Workspace, view: CopyNumberView, columns: dict[str, pd.Categorical]) -> NormalCells:
    annotation, nobody = workspace.annotation, NormalCells.of_mask(np.zeros(workspace.dataset.n_cells, bool))
    if view.normal_from == "Types":
        present = types_with_cells(annotation)
        chosen = None if view.normal_types is None else [label for label in view.normal_types if label in present]
        types = default_normal_types(annotation, view.rule) if chosen is None else chosen
        st.multiselect(
            "Normal types",
            present,
            help="A type includes its subtypes. One that the others show to be changed is set aside, as in a lymphoma.",
            placeholder="Choose types that are known to be normal",
            **follows("normal-types", types, partial(setattr, view, "normal_types")),
        )
        return normal_by_type(annotation, chosen, view.rule)
    if view.normal_from == "The selection":
        selection = workspace.selection
        if view.normal_selection is None:
            view.normal_selection = selection
        if (taken := view.normal_selection) is None:
            st.caption("Draw a lasso around normal cells on any map first.")
            return nobody
        st.caption(f"The {taken.sum():,} cells that you selected.")
        if selection is not None and not np.array_equal(selection, taken):
            label, hint = f"Take the {selection.sum():,} selected now", "Makes these the normal cells instead."
            st.button(label, "take-selection", hint, setattr, (view, "normal_selection", selection))
        return NormalCells.of_mask(taken)
    column = select_for(view, "normal_column", "Column", list(columns), "It tells the normal cells apart.", width=180)
    if column is None:
        return nobody
    groups = columns[column]
    values = [value for value in view.normal_values or () if value in groups.categories]
    values = values or [
        value
        for value in groups.categories
        if value.casefold() in {*TRUE, "normal"} and "normal" in f"{value} {column}".casefold()
    ]
    hint = "The cells with these values are the normal ones."
    st.multiselect(
        "Values of normal cells",
        groups.categories,
        placeholder="Choose values",
        help=hint,
        **follows("normal-values", values, partial(setattr, view, "normal_values")),
    )
    return NormalCells.of_groups(groups.set_categories(values))


def _show_options(workspace: Workspace, view: CopyNumberView) -> None:
    dataset, limits = workspace.dataset, paper_filters(workspace.dataset)
    st.radio(
        "How cells are called",
        RULES,
        format_func=RULES.get,
        captions=["Ignores the labels, so it can contradict them.", "As published. It mostly repeats the labels."],
        **shows(view, "rule"),
    )
    dropped = np.count_nonzero(kept_cells(dataset, workspace.recipe.filters) & ~kept_cells(dataset, limits))
    st.checkbox(
        "Use the paper's quality filters", help="Cells that fail them get no call.", **shows(view, "paper_filters")
    )
    rules = [f"under {limits.min_genes} genes"]
    rules += [f"under {limits.min_counts:,.0f} counts"] if limits.min_counts else []
    rules += [f"over {share:.0%} mitochondrial counts"] if (share := limits.max_mitochondrial_share) else []
    genes = " Genes with a mean count of 0.1 or less are left out too." if limits.min_counts else ""
    st.caption(f"They would drop {dropped:,} of {dataset.n_cells:,} cells, with {' or '.join(rules)}.{genes}")


def _choices(view: CopyNumberView) -> dict[str, object]:
    names = ("normal_from", "normal_types", "normal_column", "normal_values", "sample", "rule", "paper_filters")
    return {name: getattr(view, name) for name in names}


def _check(
    workspace: Workspace, view: CopyNumberView, normal: NormalCells, annotation: Annotation, progress: Progress
) -> tuple[dict[str, object], WhichAreNormal] | None:
    """Keeps its own result, so that it reaches the exports although the user has gone to another screen.

    If the data cannot say which cells are normal, it returns the question with the choices that led to it.
    """
    dataset = workspace.dataset
    try:
        result = check_copy_number(
            dataset,
            normal,
            samples=None if view.sample == ONE_SAMPLE else dataset.obs[view.sample],
            rule=view.rule,
            malignant=suspected_cells(annotation),
            use_paper_filters=view.paper_filters,
            kept=~annotation.cells_of("filtered"),
            progress=progress,
        )
    except WhichAreNormal as question:
        return _choices(view), question
    progress(1, "Done")
    types = list(normal.groups.categories) if view.normal_from == "Types" else []
    workspace.set_result(MAKER, result.result(annotation, types, **_choices(view)))
    return None
