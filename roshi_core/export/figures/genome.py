"""The copy-number profiles along the genome, in a band for each clone and type."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure as Canvas
from matplotlib.patches import Rectangle

from roshi_core.export.figures.drawing import Drawing
from roshi_core.export.figures.keys import ColourBar
from roshi_core.export.figures.layout import Layout, panels
from roshi_core.export.figures.text import SMALL, em, text_height, text_width, wrapped
from roshi_core.export.results import Results
from roshi_core.methods.copy_number.changes import EVIDENCE_NEEDED
from roshi_core.methods.copy_number.check import CopyNumber
from roshi_core.methods.copy_number.genome import STEP, WINDOW
from roshi_core.methods.copy_number.review import heatmap_rows, heatmap_scale
from roshi_core.model.figure import Figure
from roshi_core.support.errors import InputError

RULE, GAIN, LOSS = "#64748b", "#67001f", "#053061"


def genome_heatmap(results: Results, figure: Figure) -> Drawing:
    calls = results.others.get("copy_number")
    if calls is None or (result := CopyNumber.of(calls)) is None:
        raise InputError("There are no copy-number profiles yet. Run the check under Check › Copy number.")
    if not calls.table["cnv_status"].isin(("cnv", "no_cnv")).any():
        raise InputError("No cell has a call, so there is nothing to draw.")
    profiles, bands = heatmap_rows(result, results.annotation.at_depth(1))
    # The outer windows also stand for the genes beyond their middle, or a short chromosome would be a sliver.
    by_chromosome = result.windows.groupby("chromosome").indices.values()
    columns = np.concatenate([np.pad(places, WINDOW // STEP // 2, "edge") for places in by_chromosome])
    windows, (noise, limit) = result.windows.iloc[columns], heatmap_scale(profiles, bands)
    chromosomes, white = windows.groupby("chromosome").indices, noise / limit / 2
    stops = [(0, "#2166ac"), (0.5 - white, "#f7f7f7"), (0.5 + white, "#f7f7f7"), (1, "#b2182b")]
    scale = LinearSegmentedColormap.from_list("copies", stops)
    band_profiles = np.split(profiles, bands["rows"].cumsum().to_numpy()[:-1])

    def draw(canvas: Canvas, width: float, stretch: float) -> None:
        names = [wrapped(_band_name(band), 16 * em()) for band in bands.itertuples()]
        usual = stretch * min(0.55 * width, 3) * bands["rows"].to_numpy() / len(profiles)
        ends = np.cumsum(np.maximum(usual, [text_height(name) for name in names]))
        starts, (axes,) = np.r_[0, ends[:-1]], panels(canvas, 1, 1, (width, ends[-1]), (0, 0))
        for band, values, start, end in zip(bands.itertuples(), band_profiles, starts, ends, strict=True):
            extent = (0, len(windows), end, start)
            axes.imshow(values[:, columns], scale, vmin=-limit, vmax=limit, extent=extent, aspect="auto")
            axes.axhline(end, color=RULE, linewidth=0.4)
            colour = results.annotation.colours.get(band.type, RULE)
            axes.add_patch(Rectangle((0, start), -len(windows) / 70, end - start, facecolor=colour))
            for change in result.clones[result.clones["clone"] == band.clone].itertuples():
                places = chromosomes.get(change.chromosome, ())
                if len(places) and change.evidence >= EVIDENCE_NEEDED:
                    first, last = np.searchsorted(windows["position"].to_numpy()[places], (change.start, change.end))
                    corner, edge = (places[0] + min(first, len(places) - 1), start), GAIN if change.shift > 0 else LOSS
                    axes.add_patch(Rectangle(corner, max(last - first, 1), end - start, fill=False, ec=edge, lw=0.6))
        axes.set(xlim=(-len(windows) / 70, len(windows)), ylim=(ends[-1], 0), xlabel="Chromosome")
        axes.set_yticks((starts + ends) / 2, names)
        _mark_chromosomes(axes, chromosomes, width / len(windows))

    def numbers() -> pd.DataFrame:
        tables = (
            result.windows.assign(band=_band_name(band), mean_shift=values.mean(axis=0))
            for band, values in zip(bands.itertuples(), band_profiles, strict=True)
        )
        return pd.concat(tables, ignore_index=True)

    caption = (
        "Copy number as inferred from expression. Each row is the mean of several cells. In brackets: cells. "
        "Small shifts, which cells without CNV have too, stay white."
        + " A box marks a clone's clear change." * bool(len(result.clones))
        + f" This result is stale. {calls.stale}" * bool(calls.stale)
    )
    key = ColourBar(scale, -1, 1, "Copies", {-1: "loss", 0: "no change", 1: "gain"})
    return Drawing(figure, lambda: [Layout(draw, 5.2, 1.8)], numbers, caption, [key])


def _band_name(band: Any) -> str:
    kind = band.type if band.type_share > 0.95 else f"mostly {band.type}" if band.type_share > 0.5 else "several types"
    return f"{band.clone} · {kind} ({band.cells:,})"


def _mark_chromosomes(axes: Axes, chromosomes: dict[int, np.ndarray], inches_per_window: float) -> None:
    """A number that would touch the one before it is left out."""
    ticks, end = {}, -np.inf
    for number, places in chromosomes.items():
        axes.axvline(places[0], color=RULE, linewidth=0.3)
        half = (SMALL * text_width(str(number)) + 0.3 * em()) / 2 / inches_per_window
        if places.mean() - half > end:
            ticks[places.mean()], end = str(number), places.mean() + half
    axes.set_xticks(list(ticks), list(ticks.values()), size="small")
    axes.tick_params(length=0, labeltop=True, labelbottom=False)
    axes.xaxis.set_label_position("top")
    axes.spines[:].set(visible=True, color=RULE, linewidth=0.4)
