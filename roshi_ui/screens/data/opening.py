"""Read data in the background. The open work is replaced only once the reading has succeeded."""

from dataclasses import dataclass, replace
from typing import Literal

import streamlit as st

from roshi_core.model.dataset import Dataset, Source
from roshi_core.model.recipe import Recipe
from roshi_core.model.settings import Filters, NeighbourSettings
from roshi_core.read.matrix.inventory import ChoiceNeeded
from roshi_core.support.progress import Progress
from roshi_core.work.open_datasets import shared_dataset
from roshi_ui.state import session
from roshi_ui.state.jobs import Job, drop_job, show_job
from roshi_ui.state.notices import notify, withdraw
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.text import plain

Keep = Literal["nothing", "panel", "work"]
"""What passes from the open work to the new one. `work` is for the same files, read in another way."""

OPENED_COUNT = "data-opened"
"""Part of the keys of widgets that start afresh with each dataset."""


@dataclass(frozen=True)
class Opening:
    source: Source
    keep: Keep
    job: Job


def start_opening(workspace: Workspace, source: Source, keep: Keep) -> None:
    def read(progress: Progress) -> Dataset | ChoiceNeeded:
        try:
            return shared_dataset(source, progress)
        except ChoiceNeeded as question:
            return question.with_traceback(None)

    drop_job(workspace, "opening")
    workspace.jobs["opening"] = Job(read)
    workspace.notes["opening"] = Opening(source, keep, workspace.jobs["opening"])


def read_again(workspace: Workspace, **changes: object) -> None:
    """Read the open files with other `ReadOptions`."""
    source = workspace.dataset.source
    start_opening(workspace, replace(source, options=source.options.replace(**changes)), "work")


def show_opening(workspace: Workspace) -> None:
    """Progress, a question or a refusal. When the data is ready, it becomes the tab's work."""
    opening: Opening | None = workspace.notes.get("opening")
    if opening is None or opening.job.cancelled:
        return
    opening.job.wait(0.5)
    if opening.job.running:
        show_job(opening.job, "opening")
    elif isinstance(opening.job.result, ChoiceNeeded):
        _ask(workspace, opening, opening.job.result)
    elif opening.job.error:
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.error(f"{plain(opening.job.error)} Your open work is unchanged.", icon=":material/error:")
            st.button("Close", "data-close-error", on_click=opening.job.cancel, type="tertiary")
    else:
        del workspace.notes["opening"]
        _take_up(workspace, opening)
        st.rerun()


def _ask(workspace: Workspace, opening: Opening, question: ChoiceNeeded) -> None:
    with st.container(border=True):
        st.markdown(f":material/help: {plain(question.question)} Which do you mean?")
        with st.container(horizontal=True):
            for number, (words, value) in enumerate(question.choices.items()):
                source = replace(opening.source, options=opening.source.options.replace(**{question.option: value}))
                arguments = (workspace, source, opening.keep)
                st.button(plain(words), f"data-answer-{number}", on_click=start_opening, args=arguments)
            st.button("Cancel", "data-no-answer", on_click=opening.job.cancel, type="tertiary")


def _take_up(before: Workspace, opening: Opening) -> None:
    recipe: Recipe | None = None if opening.keep == "nothing" else before.recipe
    if opening.keep == "panel":
        recipe = before.recipe.replace(filters=Filters(), neighbours=NeighbourSettings(), groups=())
        recipe = recipe.without_given_labels().without_set_aside()
    workspace = session.open_source(opening.source, recipe)
    st.session_state[OPENED_COUNT] = st.session_state.get(OPENED_COUNT, 0) + 1
    if opening.keep == "work":
        _carry_over(before, workspace)
    else:
        st.session_state["data-tab"] = "Samples and metadata" if workspace.dataset.reading.sample_column else "Quality"


def _carry_over(before: Workspace, workspace: Workspace) -> None:
    """The history stays. What rested on the earlier reading goes, and the user is told."""
    old, new = before.dataset, workspace.dataset
    workspace.done, workspace.undone = before.done, before.undone
    workspace.embedding, workspace.focus_key = before.embedding, before.focus_key
    if new.source.options == old.source.options:
        workspace.results, workspace.selection = before.results, before.selection
    keys: dict[str, str] = {}  # A cell's key rests on its values, which another matrix changes.
    if old.cell_names.equals(new.cell_names) and any(e.recipe.cell_sets for e in (*before.done, *before.undone)):
        pairs = zip(old.keys_of(slice(None)), new.keys_of(slice(None)), strict=True)
        keys = {then: now for then, now in pairs if then != now}
    withdraw("dropped")
    # From every step, or undo would bring back what cannot be computed any more.
    workspace.fit_history(lambda r: r.with_cells_renamed(keys) if keys else r, counts_changed=new.scale != old.scale)
    if lost := [f"“{maker.replace('_', ' ')}”" for maker in before.results if maker not in workspace.results]:
        notify(f"These results do not fit the data as it is now read, and were removed: {', '.join(lost)}.")
