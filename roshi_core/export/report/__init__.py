"""One HTML page that a reviewer opens with nothing installed and no network: what was found, the evidence, and how."""

import base64
import hashlib
import platform
from collections.abc import Sequence
from datetime import date
from importlib.metadata import version
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
import numpy as np
import pandas as pd

from roshi_core.analysis.review.evidence import LOW_CONFIDENCE, evidence_by_type, samples_of
from roshi_core.analysis.review.origins import list_origins
from roshi_core.analysis.states.calls import SCORE_PREFIX, STATE_PREFIX, call_states, state_by_type, state_problems
from roshi_core.export.citations import references
from roshi_core.export.figures import make_figure, report_figures
from roshi_core.export.methods import filter_limits, methods_paragraph
from roshi_core.export.results import Results
from roshi_core.export.trust import NO_DOUBT, doubts
from roshi_core.knowledge.genes.species import genes_of
from roshi_core.methods.markers.lists import match_markers
from roshi_core.methods.markers.method import method_of
from roshi_core.model.colours import colours_for
from roshi_core.model.figure import STANDARD_FIGURES, Figure
from roshi_core.model.label_groups import label_groups, labels_down_to
from roshi_core.model.reading import KIND_WORDS
from roshi_core.read.recipes.recipe_file import recipe_to_yaml
from roshi_core.support.crosstab import crosstab
from roshi_core.support.errors import InputError
from roshi_core.support.imports import importing
from roshi_core.support.progress import Progress, part_of, silent
from roshi_core.support.words import as_chance

PACKAGES = ("roshi", "numpy", "scipy", "pandas", "numba", "anndata", "scikit-learn", "matplotlib")
MAX_LISTED_CELLS = 20_000
"""A recipe that names more cells than this would swell the page, so it is left out."""
MAX_GROUPS = 60
_DPI = 200


def report_html(results: Results, progress: Progress = silent) -> str:
    with importing:
        from roshi_core.export.report.live_map import map_data

    results = results.with_map(part_of(progress, 0, 0.1))
    dataset, annotation, folder = results.dataset, results.annotation, Path(__file__).parent
    recipe, script = annotation.recipe, (folder / "map.js").read_text(encoding="utf-8")
    progress(0.1, "Weighing the evidence for each type")
    cards = evidence_by_type(dataset, annotation)
    figures, samples = report_figures(results), samples_of(dataset, annotation)
    steps = pairwise(np.linspace(0.2, 0.95, len(figures) + 1))
    pictures = [_picture(results, figure, part_of(progress, *next(steps))) for figure in figures]
    methods = methods_paragraph(results, (text for picture in pictures for text in picture.methods))
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(folder),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return templates.get_template("page.html").render(
        dataset=dataset,
        annotation=annotation,
        recipe=recipe,
        today=date.today().isoformat(),
        count=lambda number: f"{number:,}",
        share=lambda number, total=dataset.n_cells - annotation.counts["filtered"]: f"{number / (total or 1):.1%}",
        percent=as_chance,
        anchor=lambda label: f"type-{annotation.labels.index(label)}",
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        map=map_data(results),
        still_map=_picture(results, STANDARD_FIGURES["Map"], silent, "png").address,  # For viewers without scripts.
        doubts=doubts(dataset, annotation),
        no_doubt=NO_DOUBT,
        cards=cards,
        low_confidence=LOW_CONFIDENCE,
        state_shares=_state_shares(results),
        state_problems=state_problems(dataset, recipe),
        origins=list_origins(recipe.panel),
        sample_colours={} if samples is None else colours_for(samples.categories, {}),
        pictures=pictures,
        groupings=_groupings(results),
        measures=_measures(results),
        stale={maker: result.stale for maker, result in results.others.items() if result.stale},
        lists=_marker_lists(results),
        settings=_settings(results),
        methods=methods,
        references=references(methods),
        versions={"Python": platform.python_version()} | {package: version(package) for package in PACKAGES},
        recipe_file=recipe_to_yaml(recipe, dataset.source) if recipe.named_cell_count <= MAX_LISTED_CELLS else None,
    )


class Picture(NamedTuple):
    name: str
    address: str | None
    """None if it cannot be drawn. The caption then says why."""
    caption: str
    methods: Sequence[str] = ()


def _picture(results: Results, figure: Figure, progress: Progress, file_format: Any = "svg") -> Picture:
    progress(0, f"Drawing “{figure.name}”")
    try:
        drawing = make_figure(results, figure, progress)
        content = drawing.render(file_format, _DPI)
    except InputError as error:
        return Picture(figure.name, None, str(error))
    kind = {"svg": "svg+xml", "png": "png"}[file_format]
    address = f"data:image/{kind};base64,{base64.b64encode(content).decode()}"
    return Picture(figure.name, address, drawing.caption, drawing.methods)


def _state_shares(results: Results) -> pd.DataFrame:
    """Labels by states. NaN where no cell has a score."""
    annotation, calls = results.annotation, call_states(results.dataset, results.annotation.recipe)
    shares = {name: state_by_type(annotation, call)["share"] for name, call in calls.items() if not call.problem}
    return pd.DataFrame(shares, labels_down_to(annotation, None))


def _groupings(results: Results) -> list[dict[str, Any]]:
    """Each grouping by another method, with the commonest labels in each group."""
    labels, found = label_groups(results.annotation, labels_down_to(results.annotation, None)).cells, []
    for name, groups in results.groupings().items():
        if name.startswith(STATE_PREFIX):
            continue
        table = crosstab(groups, labels)
        table = table[table.any(axis=1)]
        largest = table.loc[table.index.isin(table.sum(axis=1).nlargest(MAX_GROUPS).index)]
        rows = [(group, row.sum(), row[row > 0].nlargest(3).items()) for group, row in largest.iterrows()]
        found.append({"name": name, "rows": rows, "left_out": len(table) - len(rows)})
    return found


def _measures(results: Results) -> pd.DataFrame:
    """The median of each number that another method gave, by first-level label."""
    numbers = results.other_columns().select_dtypes("number").astype(float)
    numbers = numbers[[name for name in numbers if not str(name).startswith(SCORE_PREFIX)]]
    return numbers.groupby(results.annotation.at_depth(1), observed=True).median()


def _marker_lists(results: Results) -> dict[str, tuple[Any, ...]]:
    """Each type's markers and negative markers, as they matched the data."""
    dataset, recipe = results.dataset, results.annotation.recipe
    return {
        kind.name: tuple(
            match_markers(dataset, genes, recipe.method) for genes in (kind.markers, kind.negative_markers)
        )
        for kind in recipe.panel.types
    }


def _settings(results: Results) -> dict[str, str]:
    dataset, recipe = results.dataset, results.annotation.recipe
    files = (*dataset.source.paths, *dataset.source.metadata)
    return {
        "Files": ", ".join(path.name for path in files) or dataset.name,
        "Read as": f"{dataset.reading.format}, matrix “{dataset.reading.matrix}” ({KIND_WORDS[dataset.reading.kind]})",
        "Genes": f"{dataset.matrix.shape[1]:,} {genes_of(dataset.genes.species)}, named by {dataset.reading.gene_ids}",
        "Quality filters": ", ".join(filter_limits(recipe.filters)) or "None",
        "Panel": f"{recipe.panel.name}. {recipe.panel.why}".removesuffix(". "),
        "Neighbours": method_of(recipe).neighbours_used(dataset, recipe),
        "Map": results.about_map,
    }
