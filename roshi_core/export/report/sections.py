"""What the report's sections show, besides the map and the evidence cards."""

import base64
from collections.abc import Sequence
from typing import Any, NamedTuple

import pandas as pd

from roshi_core.analysis.review.evidence import samples_of
from roshi_core.analysis.states.calls import SCORE_PREFIX, STATE_PREFIX, call_states, state_by_type
from roshi_core.export.figures import make_figure, report_figures
from roshi_core.export.methods import filter_limits
from roshi_core.export.results import Results
from roshi_core.knowledge.genes.species import genes_of
from roshi_core.methods.markers.lists import match_markers
from roshi_core.methods.markers.method import method_of
from roshi_core.model.colours import colours_for
from roshi_core.model.figure import STANDARD_FIGURES, Figure
from roshi_core.model.label_groups import label_groups, labels_down_to
from roshi_core.model.reading import KIND_WORDS
from roshi_core.support.crosstab import crosstab
from roshi_core.support.errors import InputError
from roshi_core.support.progress import Progress, part_of, silent

MAX_GROUPS = 60
_DPI = 200


class Picture(NamedTuple):
    name: str
    address: str | None
    """None if it cannot be drawn. The caption then says why."""
    caption: str
    methods: Sequence[str] = ()


def pictures(results: Results, progress: Progress) -> list[Picture]:
    figures = report_figures(results)
    step = 1 / len(figures)
    return [_picture(results, figure, part_of(progress, n * step, (n + 1) * step)) for n, figure in enumerate(figures)]


def still_map(results: Results) -> str | None:
    """For viewers that run no scripts, such as a mail program's."""
    return _picture(results, STANDARD_FIGURES["Map"], silent, "png").address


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


def sample_colours(results: Results) -> dict[str, str]:
    samples = samples_of(results.dataset, results.annotation)
    return {} if samples is None else colours_for(samples.categories, {})


def state_shares(results: Results) -> pd.DataFrame:
    """Labels by states. NaN where no cell has a score."""
    annotation, calls = results.annotation, call_states(results.dataset, results.annotation.recipe)
    shares = {name: state_by_type(annotation, call)["share"] for name, call in calls.items() if not call.problem}
    return pd.DataFrame(shares, labels_down_to(annotation, None))


def groupings(results: Results) -> list[dict[str, Any]]:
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


def measures(results: Results) -> pd.DataFrame:
    """The median of each number that another method gave, by first-level label."""
    numbers = results.other_columns().select_dtypes("number").astype(float)
    numbers = numbers[[name for name in numbers if not str(name).startswith(SCORE_PREFIX)]]
    return numbers.groupby(results.annotation.at_depth(1), observed=True).median()


def marker_lists(results: Results) -> dict[str, tuple[Any, ...]]:
    """Each type's markers and negative markers, as they matched the data."""
    dataset, recipe = results.dataset, results.annotation.recipe
    return {
        kind.name: tuple(
            match_markers(dataset, genes, recipe.method) for genes in (kind.markers, kind.negative_markers)
        )
        for kind in recipe.panel.types
    }


def settings(results: Results) -> dict[str, str]:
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
