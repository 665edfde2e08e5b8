"""The charts to explore genes with: a volcano whose dots can be clicked, and one gene in each sample."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from roshi_core.analysis.conditions.study import Study
from roshi_ui.support.text import chart_text

SIGNIFICANT = 0.05
GREY = "#9ca3af"
NAMED_GENES = 10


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
    return figure.update_yaxes(title="−log10 p", showgrid=False)  # Its lines would run through the names.


def samples_chart(values: pd.DataFrame, study: Study, colours: dict[str, str], gene: pd.Series) -> go.Figure:
    """One gene in each sample, with each condition's level as its row of the table has it. Lines join a pair."""
    places = (values["condition"] == study.case) + np.random.default_rng(0).uniform(-0.16, 0.16, len(values))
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
    figure.update_yaxes(minorloglabels="complete", dtick="D2" if "p" in gene else None)
    title = {"text": f"{chart_text(gene['gene'])} in each sample", "font_size": 14}
    return figure.update_layout(title=title, showlegend=False)
