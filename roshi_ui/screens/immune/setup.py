"""Choose references and the decision rule, and run the classifier."""

from functools import partial

import streamlit as st

from roshi_core.analysis.immune_cells import classify_immune_cells
from roshi_core.methods.immclassifier.classification import Classification, Decision
from roshi_core.support.progress import Progress
from roshi_ui.screens.immune.state import MAKER, ImmuneView, all_references
from roshi_ui.state.view_state import follows
from roshi_ui.state.workspace import Workspace
from roshi_ui.widgets.run_button import RunButton

RULES = {"path": "The most probable path", "paper": "The paper's entropy rule"}


def show_setup(workspace: Workspace, view: ImmuneView) -> None:
    available = all_references()
    view.references = [name for name in view.references if name in available]
    dataset, recipe, chosen = workspace.dataset, workspace.recipe, [available[name] for name in view.references]

    def work(progress: Progress) -> None:
        """Keeps its own result, so that it reaches the exports although the user has gone to another screen."""
        classification = classify_immune_cells(dataset, recipe, chosen, progress)
        progress(1, "Done")
        _keep_result(workspace, view, classification)

    with (row := st.container(horizontal=True, vertical_alignment="bottom", wrap=False)):
        hint = "Labelled datasets to learn from. Only types that they hold can be given. Add yours under References."
        bound = follows("references", view.references, partial(setattr, view, "references"), default=view.references)
        st.multiselect("References", available, help=hint, **bound)
        with st.popover("Options", icon=":material/tune:"), st.container(width=380):
            _show_options(workspace, view)
    hint = "Gives every immune cell a second label. Your own labels do not change."
    RunButton("Run the classifier", hint, row, disabled=not chosen).result(workspace, MAKER, None, work)
    if (result := workspace.result(MAKER)) and set(result.origin.options["references"]) != set(view.references):
        st.caption("The results below come from other references. Run again to use these.")
    if workspace.dataset.name in view.references:
        st.caption("The open data is a reference too, so the classifier has seen the labels of some of its cells.")


def _show_options(workspace: Workspace, view: ImmuneView) -> None:
    def change(name: str, value: object) -> None:
        setattr(view, name, value)
        if result := workspace.results.get(MAKER):
            # Kept, so that every decision shares its arrays, which are then saved once.
            kept = view.remember("classification", (id(result.arrays),), lambda: (Classification.of(result), result))
            if classification := kept[0]:
                _keep_result(workspace, view, classification)

    st.radio(
        "How the label is chosen",
        RULES,
        format_func=RULES.get,
        captions=["Goes as deep as it is confident.", "As published. It can mislabel the clearest cells."],
        **follows("classifier-rule", view.rule, partial(change, "rule"), index=list(RULES).index(view.rule)),
    )
    st.slider(
        "Confidence needed for a subtype",
        0.0,
        1.0,
        step=0.05,
        disabled=view.rule == "paper",
        help="The share of a type's probability that one subtype must have. Raising it gives broader, safer labels.",
        **follows("classifier-confidence", view.confidence, partial(change, "confidence"), value=view.confidence),
    )
    if MAKER in workspace.results and not workspace.results[MAKER].arrays:
        st.caption("Changes apply when you run again.")


def _keep_result(workspace: Workspace, view: ImmuneView, classification: Classification) -> None:
    """Label the cells by the view's rule, for the screen and for every export."""
    workspace.set_result(MAKER, classification.result(Decision(rule=view.rule, confidence=view.confidence)))
