"""Choose references and the decision rule, and run the classifier."""

from functools import partial

import streamlit as st

from roshi_core.immclassifier.classification import classify_dataset
from roshi_core.progress import Progress
from roshi_ui.immune.state import MAKER, ImmuneView, all_references, keep_result
from roshi_ui.jobs import Job, show_job
from roshi_ui.view_state import follows
from roshi_ui.workspace import Workspace

RULES = {"path": "The most probable path", "paper": "The paper's entropy rule"}


def show_setup(workspace: Workspace, view: ImmuneView) -> None:
    job, available = workspace.jobs.get(MAKER), all_references()
    running = bool(job and job.running)
    view.references = [name for name in view.references if name in available]
    outdated = view.result is not None and set(view.result.table.attrs["references"]) != set(view.references)

    def start() -> None:
        classify = partial(
            classify_dataset, workspace.dataset, workspace.recipe, [available[name] for name in view.references]
        )

        def work(progress: Progress) -> None:
            """Keeps its own result, so that it reaches the exports although the user has gone to another screen."""
            classification = classify(progress)
            progress(1, "Done")
            keep_result(workspace, view, classification)

        workspace.jobs[MAKER] = Job(work)

    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        hint = "Labelled datasets to learn from. Only types that they hold can be given. Add yours under References."
        st.multiselect(
            "References",
            available,
            help=hint,
            **follows(
                "view-references", view.references, partial(setattr, view, "references"), default=view.references
            ),
        )
        with st.popover("Options", icon=":material/tune:"), st.container(width=380):
            _show_options(workspace, view)
        st.button(
            "Run again" if view.result else "Run the classifier",
            key="run-classifier",
            type="primary" if outdated or not view.result else "secondary",
            icon=":material/play_arrow:",
            help="Gives every immune cell a second label. Your own labels do not change.",
            disabled=running or not view.references,
            on_click=start,
        )
    if outdated and not running:
        st.caption("The results below come from other references. Run again to use these.")
    if workspace.dataset.name in view.references:
        st.caption(
            "The open data is one of the references, so the classifier has seen the labels of some of its cells."
        )
    show_job(job, MAKER)
    if running and job and not job.running:  # It ended while this was drawn.
        st.rerun()


def _show_options(workspace: Workspace, view: ImmuneView) -> None:
    def change(name: str, value: object) -> None:
        setattr(view, name, value)
        if view.result and view.result.classification:
            keep_result(workspace, view, view.result.classification)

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
    if view.result and not view.result.classification:
        st.caption("Changes apply when you run again.")
