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
    NOT_NORMAL,
    TRUE,
    default_normal_types,
    normal_by_mask,
    normal_by_type,
    suspected_cells,
)
from roshi_core.model.annotation import STATUS_LABELS, Annotation
from roshi_core.model.quality import kept_cells
from roshi_core.support.progress import Progress
from roshi_ui.screens.copy_number.state import MAKER, CopyNumberView
from roshi_ui.state.view_state import follows, shows
from roshi_ui.state.workspace import Workspace
from roshi_ui.widgets.run_button import result_on_request

ONE_SAMPLE = "(all cells are one sample)"
RULES = {"shared": "Long changes shared by groups of cells", "paper": "The scROSHI paper's Ward tree"}


def show_setup(workspace: Workspace, view: CopyNumberView) -> None:
    dataset = workspace.dataset
    columns = view.remember("columns", (), lambda: label_columns({str(name): own for name, own in dataset.obs.items()}))
    if view.sample is None:
        view.sample = dataset.sample_column or ONE_SAMPLE

    with (row := st.container(horizontal=True, vertical_alignment="bottom")):
        hint = "Every cell is compared with these. Choose cells that you are sure are not malignant."
        st.selectbox(
            "Normal cells from",
            ["Types", "A column", "The selection"],
            help=hint,
            width=150,
            **shows(view, "normal_from"),
        )
        normal, types = _choose_normal(workspace, view, columns)
        count = int(np.count_nonzero(normal != NOT_NORMAL))
        hint = "Each sample is compared with its own normal cells, or with all of them if it has too few."
        samples = dict.fromkeys([ONE_SAMPLE, *columns, view.sample])
        st.selectbox("Sample column", samples, help=hint, width=210, **shows(view, "sample"))
        with st.popover("Options", icon=":material/tune:"), st.container(width=400):
            _show_options(workspace, view)
    result_on_request(
        workspace,
        MAKER,
        None,
        partial(_check, workspace, replace(view), normal, types, workspace.annotation),
        row=row,
        label="Run again" if MAKER in workspace.results else "Run the check",
        hint="Gives every cell a score and a call. Your labels do not change.",
        done=(result := workspace.result(MAKER)) is not None and not result.stale,
        disabled=count < MIN_NORMAL_CELLS,
    )
    if count < MIN_NORMAL_CELLS:
        st.warning(
            f"The check needs at least {MIN_NORMAL_CELLS} normal cells, and {count} are chosen. Choose types that are "
            "surely normal in this tissue, a column or a selection."
        )
    elif MAKER not in workspace.results:
        st.caption(f"{count:,} of {dataset.n_cells:,} cells are taken as normal.")


def _choose_normal(
    workspace: Workspace, view: CopyNumberView, columns: dict[str, pd.Categorical]
) -> tuple[np.ndarray, list[str]]:
    """The normal cells and, if they are chosen by their labels, those."""
    annotation, nobody = workspace.annotation, np.full(workspace.dataset.n_cells, NOT_NORMAL)
    if view.normal_from == "Types":
        present = [
            label for label in annotation.labels if annotation.subtree_counts[label] and label not in STATUS_LABELS
        ]
        wanted = default_normal_types(annotation) if view.normal_types is None else view.normal_types
        types = [label for label in wanted if label in present]
        hint = "By default the T cells, B cells, endothelial cells and macrophages. A type includes its subtypes."
        st.multiselect(
            "Normal types",
            present,
            help=hint,
            placeholder="Choose types that are surely normal",
            **follows("normal-types", types, partial(setattr, view, "normal_types")),
        )
        return normal_by_type(annotation, types), types
    if view.normal_from == "The selection":
        st.caption(
            "The cells that are selected on any map."
            if workspace.selection is not None
            else "Draw a lasso around normal cells on any map first."
        )
        return nobody if workspace.selection is None else normal_by_mask(workspace.selection), []
    st.selectbox(
        "Column", columns, help="A column that tells the normal cells apart.", width=180, **shows(view, "normal_column")
    )
    if view.normal_column is None:
        return nobody, []
    groups = columns[view.normal_column]
    values = [value for value in view.normal_values or () if value in groups.categories]
    values = values or [
        value
        for value in groups.categories
        if value.casefold() in {*TRUE, "normal"} and "normal" in f"{value} {view.normal_column}".casefold()
    ]
    hint = "The cells with these values are the normal ones."
    st.multiselect(
        "Values of normal cells",
        groups.categories,
        placeholder="Choose values",
        help=hint,
        **follows("normal-values", values, partial(setattr, view, "normal_values")),
    )
    return groups.set_categories(values).codes, []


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


def _check(
    workspace: Workspace,
    view: CopyNumberView,
    normal: np.ndarray,
    types: list[str],
    annotation: Annotation,
    progress: Progress,
) -> None:
    """Keeps its own result, so that it reaches the exports although the user has gone to another screen."""
    dataset = workspace.dataset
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
    progress(1, "Done")
    chosen = ("normal_from", "normal_types", "normal_column", "normal_values", "sample", "rule", "paper_filters")
    workspace.set_result(MAKER, result.result(annotation, types, **{name: getattr(view, name) for name in chosen}))
