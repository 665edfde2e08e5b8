"""What one click does to a cluster: name it, mark it, merge it or split it."""

from functools import partial

import numpy as np
import streamlit as st

from roshi_core.analysis.clusters.naming import (
    LOW_QUALITY,
    Offer,
    cells_to_name,
    given_name,
    named,
    offered_names,
    with_offered_type,
)
from roshi_core.analysis.clusters.partition import merged, split
from roshi_core.analysis.clusters.portraits import Portrait
from roshi_core.analysis.states.learn import state_genes
from roshi_core.analysis.workbench.new_type import likely_parent, propose_type
from roshi_core.knowledge.labels import term_named
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.model.recipe import FIRST_LEVEL, Recipe
from roshi_core.model.result import Result
from roshi_core.statistics.moments import mask_key
from roshi_core.support.bundled import APP_FOLDER
from roshi_core.support.errors import InputError
from roshi_core.support.progress import Progress
from roshi_ui.state.jobs import PATIENCE_SECONDS, drop_job, job_for, show_job
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.text import counted, plain
from roshi_ui.widgets import learnt_states
from roshi_ui.widgets.actions import action_button

SPLIT_JOB, REGROUPINGS = "split cluster", "cluster regroupings"
MERGE_CHOICES = 12


def show_edits(workspace: Workspace, portrait: Portrait, cells: np.ndarray, given: str | None) -> None:
    name, key = portrait.name, mask_key(cells)  # Widgets go by the cells, so a late click never meets another cluster.
    button = partial(action_button, target=key, size="small")
    with st.container(horizontal=True, vertical_alignment="center", gap="small"):
        offers = [] if given else offered_names(workspace.dataset, workspace.in_focus, cells)
        for offer in offers:
            action_button(
                plain(offer.name) + "?" * (offer.atlas_type is not None and not offer.is_clear),
                partial(_accept, workspace, name, cells, offer),
                key="cluster-accept",
                target=(key, offer.name),
                hint=plain(_about(offer, workspace.recipe)),
                icon=":material/label:" if offer.name in workspace.recipe.tree else ":material/add:",
                size="small",
            )
        naming = st.popover(
            "Rename" if given else "Other name" if offers else "Name",
            type="tertiary" if offers else "secondary",
            icon=":material/edit:",
            size="small",
            key=f"cluster-name-{key}-{len(workspace.done)}",  # A new key closes it.
            on_change="rerun",
        )
        # It has its size before it has content, or near the window's foot it would open downwards, out of sight.
        with naming, st.container(width=360, height=195, border=False):
            if naming.open:
                _show_naming(workspace, name, cells, key)
        st.space("stretch")
        st.menu_button(
            "Merge",
            portrait.relatives[:MERGE_CHOICES],
            format_func=lambda other: plain(f"With cluster {other}"),
            key=f"cluster-merge-{key}",
            help="Joins it to another cluster, whose name it takes if it has one. The most similar come first.",
            on_click=lambda: _merge(workspace, st.session_state[f"cluster-merge-{key}"], name),
            type="tertiary",
            size="small",
            disabled=not portrait.relatives,
        )
        hint = "Clusters its cells again, by the genes that vary among them."
        button("Split", partial(_split, workspace, name), key="cluster-split", hint=hint, type="tertiary")
        button(
            LOW_QUALITY,
            partial(_label, workspace, name, cells, LOW_QUALITY, None, FIRST_LEVEL),
            key="cluster-poor",
            hint="Sets its cells aside, so that they leave all counts, tests and figures.",
            type="tertiary",
        )
        hint = "Opens these cells on the Annotate screen, to see all their genes or focus on them."
        if st.button("Select", f"cluster-select-{key}", hint, type="tertiary", size="small"):
            workspace.selection = cells
            st.switch_page(APP_FOLDER / "pages" / "annotate.py")


def _about(offer: Offer, recipe: Recipe) -> str:
    if offer.atlas_type is None:
        return "Most of its cells have this label now. Click to give it to all of them, as a manual label."
    fit = f"This type of the atlas {'fits' if offer.is_clear else 'may fit'}, by {', '.join(offer.genes)}."
    is_there = offer.name in recipe.panel and recipe.panel.is_on(offer.name)
    return f"{fit} Click to give the cluster this manual label{', and add the type to the panel' * (not is_there)}."


def _accept(workspace: Workspace, cluster: str, cells: np.ndarray, offer: Offer) -> None:
    _label(
        workspace, cluster, cells, offer.name, None, None, with_offered_type(workspace.dataset, workspace.recipe, offer)
    )


def show_regrouping(workspace: Workspace) -> None:
    """A split's progress, and the way back from the last merge or split. Clusters are no part of the recipe's undo."""
    maker, job = workspace.clusters_maker, workspace.jobs.get(SPLIT_JOB)
    if job and job.inputs[0] is workspace.results[maker]:
        show_job(job, "split-cluster")
    steps = workspace.notes.get(REGROUPINGS, [])
    if steps and steps[-1][1] is workspace.results[maker]:
        action_button(
            plain(f"Take back the {steps[-1][2]}"),
            lambda: workspace.set_result(maker, steps.pop()[0]),
            key="cluster-back",
            target=len(steps),
            hint="Brings back the clusters as they were. Labels are taken back by Undo.",
            type="tertiary",
            icon=":material/undo:",
        )


def _show_naming(workspace: Workspace, cluster: str, cells: np.ndarray, key: str) -> None:
    panel, focus = workspace.recipe.panel, workspace.focus
    parents = (FIRST_LEVEL, *filter(panel.is_on, panel.names))
    likely = focus.cell_type if focus and focus.cell_type in parents else likely_parent(workspace.annotation, cells)
    name_key, parent_key = f"cluster-typed-{key}", f"cluster-parent-{key}"

    def typed() -> str:
        if name := st.session_state[name_key].strip():
            return workspace.recipe.spelling_of(name)
        raise InputError("Type a name first.")

    def label() -> None:
        _label(workspace, cluster, cells, typed(), term_named(typed()), st.session_state[parent_key])

    def make_state() -> None:
        name, genes = st.session_state[name_key], state_genes(workspace.dataset, workspace.in_focus, cells)
        learnt_states.add_state_of(workspace, cells, name, genes)

    with st.form(f"cluster-form-{key}", border=False):
        st.text_input("Name", key=name_key, help="A type that you have, or any new name.")
        st.selectbox(
            "If it is new, a subtype of",
            parents,
            parents.index(likely or FIRST_LEVEL),
            lambda name: name or "Nothing",
            parent_key,
            "The cells count for this type and those above it.",
        )
        with st.container(horizontal=True, gap="xsmall"):
            hint = "A manual label on exactly these cells, whatever happens to markers and thresholds."
            st.form_submit_button("Label the cluster", hint, label, type="primary")
            st.form_submit_button(
                "Make a type",
                "Adds a type with the cluster's markers to the panel, which then works on other data too.",
                lambda: _make_type(workspace, cluster, cells, typed(), st.session_state[parent_key]),
            )
            st.form_submit_button("Make a state", learnt_states.MEANING, make_state)


def _label(
    workspace: Workspace,
    cluster: str,
    cells: np.ndarray,
    name: str,
    term: str | None,
    parent: str | None,
    recipe: Recipe | None = None,
) -> None:
    chosen = cells_to_name(workspace.annotation, cells)
    spared = int(cells.sum() - chosen.sum())
    recipe = named(workspace.dataset, recipe or workspace.recipe, chosen, name, term, parent)
    kept = f", but for {counted(spared, 'cell')} with another manual label" * bool(spared)
    added = ", and added that type from the atlas" * (recipe.panel != workspace.recipe.panel)
    workspace.edit(recipe, f"Named cluster {cluster} “{name}”{kept}{added}")


def _make_type(workspace: Workspace, cluster: str, cells: np.ndarray, name: str, parent: str) -> None:
    dataset, annotation, recipe = workspace.dataset, workspace.annotation, workspace.recipe
    if name in recipe.panel:
        raise InputError(f"“{name}” is a type already. Label the cluster with it, or choose another name.")
    new = propose_type(dataset, annotation, cells, parent or None).replace(name=name, ontology_id=term_named(name))
    if not new.markers:
        raise InputError(f"No gene sets cluster {cluster} apart well enough to be a marker. Label it instead.")
    recipe = recipe.with_new_type(new)
    if given_name(annotation, cells):  # It would hide the new type.
        recipe = recipe.without_given_labels(dataset.keys_of(cells_to_name(annotation, cells)))
    got = annotate_dataset(dataset, recipe).cells_of(name)
    outcome = f"{(got & cells).sum():,} of its {cells.sum():,} cells have it, and {(got & ~cells).sum():,} others"
    workspace.edit(recipe, f"Made the type {name} from cluster {cluster}: {outcome}")


def _merge(workspace: Workspace, kept: str, other: str) -> None:
    maker = workspace.clusters_maker
    before = workspace.results[maker]
    into, cells = (workspace.shown_cells & (before.table["cluster"] == own).to_numpy() for own in (kept, other))
    _regroup(workspace, maker, before, merged(before, kept, other), f"merge of {kept} and {other}")
    if name := given_name(workspace.annotation, into):
        _label(workspace, other, cells, name, None, None)


def _split(workspace: Workspace, name: str) -> None:
    dataset, recipe, maker = workspace.dataset, workspace.recipe, workspace.clusters_maker
    before = workspace.results[maker]

    def work(progress: Progress) -> None:
        after = split(dataset, recipe, before, name, progress)
        progress(1, "Done")
        if workspace.results.get(maker) is before:
            _regroup(workspace, maker, before, after, f"split of {name}")

    drop_job(workspace, SPLIT_JOB)
    job_for(workspace, SPLIT_JOB, (before, name), work).wait(PATIENCE_SECONDS)


def _regroup(workspace: Workspace, maker: str, before: Result, after: Result, words: str) -> None:
    steps = workspace.notes.get(REGROUPINGS, [])
    workspace.notes[REGROUPINGS] = [*(steps if steps and steps[-1][1] is before else []), (before, after, words)]
    workspace.set_result(maker, after)
