"""The evidence for one type, with the user's note and approval."""

from functools import partial

import streamlit as st

from roshi_core.analysis.review.evidence import Evidence, evidence_by_type
from roshi_core.model.settings import MAX_NOTE
from roshi_core.support.words import as_chance
from roshi_ui.screens.annotate.removal import offer_removal
from roshi_ui.screens.annotate.state import View
from roshi_ui.state.view_state import follows
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.text import counted, plain
from roshi_ui.widgets.tables import share_column, show_table


def show_type_review(workspace: Workspace, view: View) -> None:
    """It is about all of a type's cells, whatever the focus, as the report is."""
    recipe, annotation = workspace.recipe, workspace.annotation
    counts = annotation.subtree_counts
    names = [name for name in recipe.tree.names if counts[name] or name == view.cell_type]
    if (name := view.cell_type) is None:
        st.info("The panel has no types yet.")
        return
    review, cells = recipe.review(name), counts[name]

    def change(description: str, **changes: object) -> None:
        if name in workspace.recipe.tree:
            workspace.edit(workspace.recipe.with_review(workspace.recipe.review(name).replace(**changes)), description)

    def check(is_checked: bool) -> None:
        change(f"Marked {name} as {'' if is_checked else 'not '}approved", checked_cells=cells if is_checked else None)

    def note(text: str) -> None:
        change(f"Changed the note on {name}", note=text.strip())

    checked = [other for other in names if recipe.review(other).checked_cells == counts[other]]
    after = names[names.index(name) + 1 :] + names[: names.index(name)]
    following = next((other for other in after if other not in checked), None)
    st.markdown(f"**{plain(name)}** :gray[· choose another in the tree]")
    with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"):
        is_checked = name in checked
        hint = "You have looked at this type and agree with it. The report shows the mark. No label changes."
        st.checkbox("Approved", help=hint, **follows(f"checked-{name}", is_checked, check, value=is_checked))
        st.caption(f"{len(checked)} of {len(names)} types", width="content")
        hint = "The next type that is not approved, or has changed since."
        choose = partial(setattr, view, "cell_type", following)
        st.button("Next", "next-to-check", hint, choose, type="tertiary", disabled=following is None)
    if review.checked_cells not in (None, cells):
        st.caption(f"{review.check_mark(cells)}, and it now has {cells:,}.")
    st.text_area(
        "Note",
        max_chars=MAX_NOTE,
        height=80,
        placeholder="What a reviewer should know about this type",
        help="It is saved with your work, and shown on the type's card in the report.",
        **follows(f"note-{name}", review.note, note, value=review.note),
    )
    if not cells:
        st.caption(plain(f"No cell is labelled {name}."))
        return
    [evidence] = view.remember(
        "evidence", (annotation, name), lambda: evidence_by_type(workspace.dataset, annotation, [name])
    )
    st.markdown(_facts(evidence, bool(recipe.tree.children(name))))
    against = share_column("Siblings" if evidence.siblings else "Others", counted(evidence.cells_against, "cell"))
    columns = {"gene": "Cells with", "share": share_column("This type"), "share_against": against}
    if len(evidence.markers):
        show_table(evidence.markers[list(columns)], columns, max_rows=8)
    offer_removal(workspace, view, name)


def _facts(evidence: Evidence, has_subtypes: bool) -> str:
    facts = [f"**{counted(evidence.cells, 'cell')}**" + (", with its subtypes." if has_subtypes else ".")]
    if evidence.confidence is not None:
        facts.append(f"Mean confidence {as_chance(evidence.confidence)}.")
    if rival := evidence.rival:
        facts.append(f"Nearest rival: **{plain(rival.name)}**, close in {rival.close_share:.0%} of the cells.")
    if (samples := evidence.samples) is not None and samples.any():
        facts.append(f"In {(samples > 0).sum()} of {len(samples)} samples.")
        facts += [f"**Nearly all are from {plain(samples.idxmax())}.**"] * evidence.is_from_one_sample
    return " ".join(facts)
