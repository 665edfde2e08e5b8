"""A card per cluster: its genes as dots, its labels, states, samples and quality, and what can be done with it."""

from collections.abc import Mapping
from html import escape
from itertools import cycle

import numpy as np
import pandas as pd
import streamlit as st

from roshi_core.analysis.clusters.naming import given_name
from roshi_core.analysis.clusters.portraits import Portrait
from roshi_core.analysis.states.calls import call_state
from roshi_core.embedding.sample_mixing import column_of_samples
from roshi_core.model.colours import PALETTE
from roshi_core.model.dataset import Dataset
from roshi_core.model.label_groups import label_name
from roshi_core.model.result import Result
from roshi_core.model.states import offered_states
from roshi_core.support.crosstab import crosstab
from roshi_ui.screens.clusters.edits import show_edits
from roshi_ui.state.workspace import Workspace
from roshi_ui.support.text import counted
from roshi_ui.widgets.map import by_category

PAGE = 25
LARGEST_DOT = 15
NAMED_PARTS = 3
LEAST_SHARE_OF_A_STATE = 0.25


def show_cards(workspace: Workspace, result: Result, portraits: Mapping[str, Portrait]) -> None:
    dataset, annotation = workspace.dataset, workspace.annotation
    clusters, colouring = pd.Categorical(result.table["cluster"]), by_category(result.table["cluster"])
    colours = dict(zip(colouring.names, colouring.colours, strict=True))
    labels = crosstab(clusters, annotation.at_depth())
    label_colours = {label_name(annotation, label): annotation.colours[label] for label in labels.columns}
    labels.columns = list(label_colours)
    column = column_of_samples(dataset, workspace.scope[0])
    samples = crosstab(clusters, pd.Categorical(dataset.obs[column])) if column in dataset.obs else None
    offered = offered_states(workspace.recipe.states)
    states = {name: call_state(dataset, workspace.recipe, state).cells for name, state in offered.items()}

    for name in _page(list(portraits)):
        portrait, cells = portraits[name], np.asarray(clusters == name)
        if not cells.any():  # It has been set aside.
            continue
        given = given_name(annotation, cells)
        facts = {"Labels": _mix(labels.loc[name], label_colours)}
        if common := _states(states, cells):
            facts["States"] = common
        if samples is not None and name in samples.index:
            facts["Samples"] = _mix(samples.loc[name], dict(zip(samples.columns, cycle(PALETTE))))
        facts["Quality"] = _quality(dataset, portrait)
        title = f'<span class="dot" style="background:{colours.get(name, "grey")}"></span>Cluster {escape(name)}'
        title += f' <span class="muted">· {counted(portrait.own.n_cells, "cell")}</span>'
        title += f' <span class="named">✓ {escape(given)}</span>' if given else ""
        rows = "".join(f'<span class="muted">{fact}</span><div>{text}</div>' for fact, text in facts.items())
        with st.container(border=True, gap="xsmall", key=f"cluster-card-{clusters.categories.get_loc(name)}"):
            st.html(
                f'<div class="cluster"><div><div class="title">{title}</div><div class="facts">{rows}</div></div>'
                f"{_dots(dataset, portrait, portraits)}</div>"
            )
            show_edits(workspace, portrait, cells, given)
    st.caption(
        "A button with a type's name gives the cluster that name; a question mark means that the fit is not clear. "
        "A dot's area is the share of cells that express the gene, and its shade their mean expression. Top genes "
        "leave out ribosomal, mitochondrial and housekeeping ones. The middle row is the most similar cluster."
    )


def _page(names: list[str]) -> list[str]:
    starts = range(0, len(names), PAGE)
    if len(starts) < 2:
        return names
    start = st.selectbox("Clusters to list", starts, format_func=lambda at: f"{names[at]} to {names[at:][:PAGE][-1]}")
    return names[start : start + PAGE]


def _mix(counts: pd.Series, colours: Mapping[str, str]) -> str:
    """A bar of all parts, and the largest in words."""
    shares = (counts[counts > 0] / counts.sum()).sort_values(ascending=False, kind="stable")
    parts = [(f"{share:.0%} {escape(str(name))}", share, colours[name]) for name, share in shares.items()]
    bar = "".join(f'<i style="width:{part:.2%};background:{hue}" title="{text}"></i>' for text, part, hue in parts)
    words = " · ".join(text for text, share, _ in parts[:NAMED_PARTS] if share >= 0.02 or text is parts[0][0])
    return f'<span class="bar">{bar}</span><span>{words}</span>'


def _states(states: Mapping[str, np.ndarray], cells: np.ndarray) -> str:
    shares = pd.Series({name: has[cells].mean() for name, has in states.items()}).sort_values(ascending=False)
    return ", ".join(
        f"{share:.0%} {escape(str(name))}" for name, share in shares[shares >= LEAST_SHARE_OF_A_STATE].items()
    )


def _quality(dataset: Dataset, portrait: Portrait) -> str:
    quality = portrait.quality
    parts = [f"{quality['genes']:,.0f} genes"]
    parts += [f"{quality['counts']:,.0f} counts"] * (dataset.scale == "counts")
    parts += [f"{quality['mitochondrial_share']:.1%} mitochondrial"] * bool(quality["mitochondrial_share"])
    warning = '<b class="poor">Looks damaged:</b> ' * portrait.looks_damaged
    return f'<span title="Medians per cell">{warning}{", ".join(parts)}</span>'


def _dots(dataset: Dataset, portrait: Portrait, portraits: Mapping[str, Portrait]) -> str:
    genes = portrait.genes
    if not len(genes):
        return '<div class="muted">No gene is clearly raised in it, so it may not be a group of its own.</div>'
    nearest = portrait.relatives[0]
    groups = {"This one": portrait.own, f"Cluster {nearest}": portraits[nearest].own, "All others": portrait.rest}
    highest = np.max([group.mean[genes] for group in groups.values()], axis=0)
    rows = ["<th></th>" + "".join(f"<th>{escape(gene)}</th>" for gene in dataset.genes.symbols[genes])]
    for name, group in groups.items():
        dots = (
            f'<td title="{share:.0%} of the cells; mean log expression {mean:.2f}">'
            f'<i style="width:{LARGEST_DOT * share**0.5:.1f}px;opacity:{0.2 + 0.8 * mean / top:.2f}"></i></td>'
            for share, mean, top in zip(group.share[genes], group.mean[genes], highest, strict=True)
        )
        rows.append(f'<td class="muted">{escape(name)}</td>{"".join(dots)}')
    return f'<table class="dots">{"".join(f"<tr>{row}</tr>" for row in rows)}</table>'
