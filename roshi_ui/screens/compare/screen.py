"""Where each part of the Compare screen goes."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from roshi_core.analysis.conditions.choices import current_comparison, reference_of
from roshi_core.analysis.conditions.study import Study, study_of
from roshi_core.model.settings import Comparison
from roshi_core.support.errors import InputError
from roshi_ui.screens.compare.choices import show_choices
from roshi_ui.screens.compare.genes import show_genes
from roshi_ui.screens.compare.make_up import show_make_up
from roshi_ui.screens.compare.proportions import show_proportions
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.text import counted, plain
from roshi_ui.widgets.tabs import show_tabs


def show_compare(workspace: Workspace) -> None:
    comparison = current_comparison(workspace.dataset, workspace.recipe)
    show_choices(workspace, comparison)
    if comparison is None:
        st.caption(
            "A test needs columns for each cell's sample and condition. If the file lacks them, add a table with a "
            "row per sample under Open data. Until then, the types are only counted."
        )
    elif reference_of(workspace.dataset, comparison) is None:
        st.info("The names do not say which condition is the control. Choose it above.", icon=":material/help:")
    else:
        tests = {"Proportions": show_proportions, "Genes": show_genes}
        tabs = {title: partial(_with_study, show, comparison) for title, show in tests.items()}
        show_tabs("compare-tab", {**tabs, "Stacked bars": show_make_up}, workspace)
        return
    show_make_up(workspace)


def _with_study(show: Callable[[Workspace, Study], None], comparison: Comparison, workspace: Workspace) -> None:
    try:
        study = study_of(workspace.dataset, comparison, workspace.in_focus)
    except InputError as error:
        st.warning(plain(error), icon=":material/info:")
        return
    sizes = study.samples["condition"].value_counts()
    sides = [f"{counted(int(sizes.get(name, 0)), 'sample')} of “{name}”" for name in (study.case, study.reference)]
    pairing = f", paired by “{comparison.pairing}”" * ("pair" in study.allowed_for)
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.caption(plain(" ".join((f"{sides[0]} against {sides[1]}{pairing}.", *study.notes))))
        if study.may_be_paired:
            paired = workspace.recipe.replace(comparison=comparison.replace(pairing=comparison.sample))
            st.button(
                plain(f"Pair by {comparison.sample}"),
                "pair-samples",
                "Right if one name is one donor, who gave both conditions. Wrong if each group is only numbered alike.",
                partial(workspace.edit, paired, f"Paired the samples by {comparison.sample}"),
                icon=":material/link:",
            )
    show(workspace, study)
