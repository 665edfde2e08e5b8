"""The three charts of a comparison. A dot is a sample, but for the volcano's genes."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from roshi_core.analysis.conditions.proportions import Proportions
from roshi_core.analysis.conditions.study import Study
from roshi_ui.support.text import chart_text

SIGNIFICANT = 0.05
GREY = "#9ca3af"
SHARE_TICKS = np.array([0, 0.01, 0.05, 0.1, 0.2, 0.3, 0.5, 0.75, 1])
NAMED_GENES = 10


def shares_chart(result: Proportions, colours: dict[str, str]) -> go.Figure:
    """A row per type or state. The axis is that of square roots, which gives rare types room."""
    table, study, figure = result.table, result.study, go.Figure()
    rows = np.repeat(np.arange(len(table)), len(study.samples))
    for condition, lane in ((study.reference, -0.2), (study.case, 0.2)):
        colour, is_here = colours[condition], (result.shares["condition"] == condition).to_numpy()
        shares = result.shares[is_here]
        figure.add_scatter(
            x=np.sqrt(shares["share"]),
            y=rows[is_here] + lane + _spread(len(shares), 0.09),
            name=chart_text(condition),
            mode="markers",
            marker={"color": colour, "size": 7, "opacity": 0.65},
            text=[f"{chart_text(s.sample)}: {s.share:.1%} ({s.cells:,} cells)" for s in shares.itertuples()],
            hoverinfo="text",
        )
        means = table["share_reference" if condition == study.reference else "share_condition"]
        figure.add_scatter(
            x=np.sqrt(means),
            y=table.index + lane,
            mode="markers",
            marker={"symbol": "line-ns", "size": 13, "line": {"width": 3, "color": colour}},
            text=[f"Mean of {chart_text(condition)}: {mean:.1%}" for mean in means],
            hoverinfo="text",
            showlegend=False,
        )
    for row in table.index[::2]:
        figure.add_shape(
            type="rect",
            xref="paper",
            x0=0,
            x1=1,
            y0=row - 0.5,
            y1=row + 0.5,
            fillcolor=GREY,
            opacity=0.12,
            line_width=0,
        )
    names = [
        f"<b>{name} *</b>" if row.adjusted_p < SIGNIFICANT else name
        for row in table.itertuples()
        for name in [chart_text(row.type) + " (state)" * (row.kind == "state")]
    ]
    figure.update_yaxes(
        tickvals=table.index, ticktext=names, range=[len(table) - 0.5, -0.5], showgrid=False, zeroline=False
    )
    ticks = {"tickvals": np.sqrt(SHARE_TICKS), "ticktext": [f"{tick:.0%}" for tick in SHARE_TICKS]}
    whole = f"{chart_text(study.comparison.within)} cells" if study.comparison.within else "cells"
    figure.update_xaxes(title=f"Share of a sample's {whole}", showgrid=True, side="top", **ticks)
    legend = {"yref": "container", "y": 1, "yanchor": "top"}
    return figure.update_layout(height=max(110 + 36 * len(table), 260), legend=legend)


def volcano_chart(genes: pd.DataFrame, study: Study, colours: dict[str, str], chosen: int) -> go.Figure:
    """`genes` are one type's rows, the smallest p first. A point's custom data is its gene's column."""
    genes = genes.assign(height=lambda table: -np.log10(table["p"]))
    change, found = genes["log2_fold_change"], genes["adjusted_p"] < SIGNIFICANT
    # Thousands of unchanged genes lie on top of each other, and would only slow the page.
    spots = genes[["log2_fold_change", "height"]].apply(lambda values: (150 * values / values.abs().max()).round())
    figure = go.Figure()
    for name, colour, part in (
        ("No clear change", GREY, genes[~found & ~spots.duplicated()]),
        (f"Higher in {study.reference}", colours[study.reference], genes[found & (change < 0)]),
        (f"Higher in {study.case}", colours[study.case], genes[found & (change >= 0)]),
    ):
        figure.add_scatter(
            x=part["log2_fold_change"],
            y=part["height"],
            name=chart_text(name),
            mode="markers",
            marker={"color": colour, "size": 6},
            unselected={"marker": {"opacity": 1}},
            customdata=part.index.tolist(),
            text=[chart_text(gene) for gene in part["gene"]],
            hovertemplate="%{text}: log2 fold change %{x:.2f}<extra></extra>",
        )
    named: list[pd.Series] = []
    for column in dict.fromkeys((*genes.index.intersection([chosen]), *genes.index[found][:NAMED_GENES])):
        spot, gene = spots.loc[column], genes.loc[column]
        if not any(((spot - other).abs() < (30, 7)).all() for other in named):
            named.append(spot)
            text = f"<b>{chart_text(gene['gene'])}</b>" if column == chosen else chart_text(gene["gene"])
            figure.add_annotation(x=gene["log2_fold_change"], y=gene["height"], text=text, showarrow=False, yshift=11)
    figure.update_xaxes(title=chart_text(f"log2 fold change, {study.case} over {study.reference}"), zeroline=True)
    return figure.update_yaxes(title="−log10 p")


def samples_chart(values: pd.DataFrame, study: Study, colours: dict[str, str], gene: pd.Series) -> go.Figure:
    """One gene in each sample, with each condition's level as its row of the table has it. Lines join a pair."""
    places = (values["condition"] == study.case) + _spread(len(values), 0.16)
    values, figure = values.assign(place=places), go.Figure()
    for _, pair in values.groupby("pair") if "pair" in values else ():
        if pair["condition"].nunique() == len(pair) == 2:
            line = {"color": GREY, "width": 1}
            figure.add_scatter(x=pair["place"], y=pair["cpm"], mode="lines", line=line, hoverinfo="skip")
    figure.add_scatter(
        x=values["place"],
        y=values["cpm"],
        mode="markers",
        marker={"color": values["condition"].map(colours), "size": 9},
        cliponaxis=False,
        text=[f"{chart_text(s.sample)}: {s.cpm:,.1f} per million ({s.cells:,} cells)" for s in values.itertuples()],
        hoverinfo="text",
    )
    for place, level in enumerate(gene[["cpm_reference", "cpm_condition"]]):
        figure.add_scatter(
            x=[place - 0.3, place + 0.3],
            y=[level, level],
            mode="lines",
            line={"color": colours[(study.reference, study.case)[place]], "width": 3},
            text=f"The condition's level: {level:,.1f} per million",
            hoverinfo="text",
        )
    sides = [chart_text(study.reference), chart_text(study.case)]
    figure.update_xaxes(type="linear", tickvals=[0, 1], ticktext=sides, range=[-0.5, 1.5], zeroline=False)
    figure.update_yaxes(title="Counts per million", rangemode="tozero", type="log" if "p" in gene else "linear")
    title = {"text": f"{chart_text(gene['gene'])} in each sample", "font_size": 14}
    return figure.update_layout(title=title, showlegend=False)


def _spread(count: int, reach: float) -> np.ndarray:
    return np.random.default_rng(0).uniform(-reach, reach, count)
