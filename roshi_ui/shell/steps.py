"""The map of the app: the steps of the work, which fill the header, and the screens of each."""

from dataclasses import dataclass

import streamlit as st

from roshi_core.support.folders import APP_FOLDER


@dataclass(frozen=True)
class Screen:
    name: str
    """Its file in pages/, and its address."""
    step: str
    title: str
    purpose: str
    follows_focus: bool = False
    """Whether it shows the open focus alone. The others are about all cells."""
    draws_map: bool = True


HOME, DATA = "annotate", "data"
SCREENS = (
    Screen(
        DATA,
        "Open data",
        "Open data",
        "Open your files, check how they were read, and leave out poor cells.",
        draws_map=False,
    ),
    Screen(HOME, "Annotate", "Annotate", "", follows_focus=True),
    Screen(
        "markers",
        "Refine",
        "Markers",
        "Choose or import marker lists, find the ones that mislead, and improve them from your data.",
        follows_focus=True,
        draws_map=False,
    ),
    Screen("tune", "Refine", "Tuning", "See what each threshold does, and find those that best match known labels."),
    Screen(
        "immune_classifier",
        "Check",
        "Immune classifier",
        "Get a second opinion on immune cells from labelled datasets. Your own labels say which cells are immune.",
    ),
    Screen(
        "copy_number",
        "Check",
        "Copy number",
        "Check which cells are really malignant, from the gains and losses of chromosomes that their genes show.",
    ),
    Screen(
        "compare",
        "Compare",
        "Compare conditions",
        "Test which types, states and genes differ between conditions. Samples are the replicates, never cells.",
        follows_focus=True,
    ),
    Screen(
        "figures",
        "Publish",
        "Figures",
        "Figures for a paper. They are saved with your work, follow later edits of the labels, and join the report.",
        draws_map=False,
    ),
    Screen(
        "export",
        "Publish",
        "Export",
        "Take the results to a colleague, a paper or another tool. Your input file is never changed.",
        draws_map=False,
    ),
)
NEXT = {
    "Open data": (HOME, "see the labels"),
    "Annotate": ("markers", "refine the labels"),
    "Refine": ("immune_classifier", "check the labels"),
    "Check": ("compare", "compare conditions"),
    "Compare": ("figures", "make figures"),
    "Publish": ("export", "export the results"),
}


def screens_of(step: str) -> list[Screen]:
    return [screen for screen in SCREENS if screen.step == step]


def navigate() -> tuple[Screen, st.Page]:
    """Draws the header, and returns the screen that the tab asks for."""
    last = st.session_state.get("screen", SCREENS[0])
    page = _show_header(last)
    st.session_state["screen"] = current = next(screen for screen in SCREENS if screen.name == (page.url_path or HOME))
    return current, page if current == last else _show_header(current)


def _show_header(current: Screen) -> st.Page:
    """A step's link is that of its open screen, which makes it light up, or else that of its first."""
    links = {screen.step: screen for screen in reversed(SCREENS)} | {current.step: current}
    pages = [_page(screen.name, screen.step if screen == links[screen.step] else None) for screen in SCREENS]
    return st.navigation(pages, position="top")


def show_title(current: Screen) -> None:
    """The screens of this step, and what the open one is for. Annotate needs the room for itself."""
    if current.name == HOME:
        return
    screens = screens_of(current.step)
    with st.container(key="roshi-title", gap="xsmall"):
        with st.container(horizontal=True, gap="xsmall"):
            if len(screens) == 1:
                st.subheader(current.title, anchor=False)
            else:
                for screen in screens:
                    with st.container(width="content", key="roshi-open-screen" if screen is current else None):
                        st.page_link(_page(screen.name), label=screen.title)
        st.caption(current.purpose)


def show_next_step(current: Screen) -> None:
    name, task = NEXT[current.step]
    if name != current.name:
        st.page_link(_page(name), label=f"Next: {task}", icon=":material/arrow_forward:", icon_position="right")


def _page(name: str, link: str | None = None) -> st.Page:
    path = APP_FOLDER / "pages" / f"{name}.py"
    return st.Page(path, title=link or name, default=name == HOME, visibility="visible" if link else "hidden")
