"""Search for the best thresholds, show their gain on held-out cells, and apply them."""

from functools import partial

import pandas as pd
import streamlit as st

from roshi_core.analysis.evaluation.cross_entropy import RIGHT_PER_WRONG, Agreement
from roshi_core.analysis.evaluation.tuning import Tuned, Tuning, tune_thresholds, with_thresholds_of
from roshi_core.model.settings import Thresholds
from roshi_ui.screens.tune.state import TuneView, known_labels
from roshi_ui.screens.tune.sweeps import branch_title
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.text import counted, plain
from roshi_ui.widgets.run_button import RunButton
from roshi_ui.widgets.tables import show_table

OUTCOMES = {
    "right": "Right",
    "coarse": "Right, but less specific",
    "unlabelled": "Unknown or uncertain",
    "wrong": "Wrong",
}


def show_best_thresholds(workspace: Workspace, view: TuneView) -> None:
    known = known_labels(workspace, view)
    if known is None or not any(known.labelling.paths):
        st.info("The search needs known labels. Choose them under “Known labels”.")
        return
    dataset, recipe = workspace.dataset, workspace.recipe
    row = st.container(horizontal=True, vertical_alignment="center", wrap=False)
    button = RunButton("Find the best thresholds", "Nothing changes until you apply a result.", row)
    search = partial(tune_thresholds, dataset, recipe, known.labelling)
    tuning = button.result(workspace, "tune", (known, recipe.with_default_thresholds()), search)
    row.caption(
        plain(f"Learns from half of the labels in “{known.column}”, and is judged on the other half. ")
        + "A wrong label costs several times what an unknown one does, and new thresholds may add at most "
        f"one wrong label for every {RIGHT_PER_WRONG} right ones."
    )
    if tuning:
        _show_results(workspace, tuning)


def _show_results(workspace: Workspace, tuning: Tuning) -> None:
    results = {"Before the search": tuning.before, "Best overall": tuning.overall, "Best per branch": tuning.per_branch}
    hints = (
        "The thresholds that the search started from.",
        "One pair of thresholds for the first level, and one for all subtypes.",
        "Each group of sibling types gets its own pair.",
    )
    for (title, tuned), hint, column in zip(results.items(), hints, st.columns(3, border=True), strict=True):
        with column:
            st.markdown(f"**{title}**", help=hint)
            _show_agreement(tuned.held_out, tuning.before.held_out)
            if title == "Best per branch" and tuned.held_out == tuning.overall.held_out != tuning.before.held_out:
                st.caption("No better than the best overall.")
            else:
                _show_apply(workspace, title, tuned, tuning.before)
    st.caption(f"Measured on {tuning.before.held_out.cells:,} cells that the search did not see.")
    parents = dict.fromkeys((None, *(cell_type.parent for cell_type in workspace.recipe.panel.types)))
    table = {title: [_pair(tuned.recipe.thresholds(parent)) for parent in parents] for title, tuned in results.items()}
    show_table(pd.DataFrame({"Thresholds for": list(map(branch_title, parents))} | table))


def _show_agreement(after: Agreement, before: Agreement) -> None:
    st.metric(
        "Change in disagreement",
        f"{after.cross_entropy / before.cross_entropy - 1:+.1%}" if after != before else "None",
        help=f"Lower is better. It is that of the cross-entropy with the known labels, now {after.cross_entropy:.3f}.",
    )
    lines = []
    for name, title in OUTCOMES.items():
        more = getattr(after, name) - getattr(before, name)
        change = f" :gray[({counted(abs(more), 'cell')} {'more' if more > 0 else 'fewer'})]" * bool(more)
        lines.append(f"{title}: **{getattr(after, name) / after.cells:.1%}**{change}")
    st.markdown("  \n".join(lines))


def _show_apply(workspace: Workspace, title: str, tuned: Tuned, before: Tuned) -> None:
    if tuned is not before and tuned.recipe == before.recipe:
        st.caption("The search found nothing better than your thresholds.")
    elif tuned is not before and not tuned.held_out.improves_on(before.held_out):
        gains = tuned.held_out.cross_entropy < before.held_out.cross_entropy
        st.caption(
            f"Not advised: on the other cells, these {'add too many wrong labels' if gains else 'gain nothing'}."
        )
    else:
        in_use = with_thresholds_of(workspace.recipe, tuned.recipe) == workspace.recipe
        st.button(
            "In use" if in_use else "Go back to these" if tuned is before else "Apply",
            key=f"apply-{title}",
            type="secondary" if tuned is before or in_use else "primary",
            help="Sets these thresholds on every screen. Undo takes it back.",
            disabled=in_use,
            on_click=lambda: workspace.edit(
                with_thresholds_of(workspace.recipe, tuned.recipe), f"Applied the thresholds “{title}”"
            ),
        )


def _pair(thresholds: Thresholds) -> str:
    return f"p-value {thresholds.p_value:g}, ratio {thresholds.ratio:g}"
