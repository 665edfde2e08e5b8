"""One HTML page that a reviewer opens with nothing installed and no network: what was found, the evidence, and how."""

import base64
import hashlib
import platform
from datetime import date
from importlib.metadata import version
from pathlib import Path

from roshi_core.export.results import Results
from roshi_core.support.progress import Progress, part_of, silent
from roshi_core.support.words import as_chance

PACKAGES = ("roshi", "numpy", "scipy", "pandas", "numba", "anndata", "scikit-learn", "matplotlib")
MAX_LISTED_CELLS = 20_000
"""A recipe that names more cells than this would swell the page, so it is left out."""


def report_html(results: Results, progress: Progress = silent) -> str:
    import jinja2

    from roshi_core.analysis.review.evidence import LOW_CONFIDENCE, evidence_by_type
    from roshi_core.analysis.review.origins import list_origins
    from roshi_core.analysis.states.calls import state_problems
    from roshi_core.export.citations import references
    from roshi_core.export.methods import methods_paragraph
    from roshi_core.export.report import sections
    from roshi_core.export.report.live_map import map_data
    from roshi_core.export.trust import NO_DOUBT, doubts
    from roshi_core.read.recipes.recipe_file import recipe_to_yaml

    results = results.with_map(part_of(progress, 0, 0.1))
    dataset, annotation, folder = results.dataset, results.annotation, Path(__file__).parent
    recipe, script = annotation.recipe, (folder / "map.js").read_text(encoding="utf-8")
    progress(0.1, "Weighing the evidence for each type")
    cards = evidence_by_type(dataset, annotation)
    pictures = sections.pictures(results, part_of(progress, 0.2, 0.95))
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
        share=lambda number, total=dataset.n_cells: f"{number / (total or 1):.1%}",
        percent=as_chance,
        anchor=lambda label: f"type-{annotation.labels.index(label)}",
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        map=map_data(results),
        still_map=sections.still_map(results),
        doubts=doubts(dataset, annotation),
        no_doubt=NO_DOUBT,
        cards=cards,
        low_confidence=LOW_CONFIDENCE,
        state_shares=sections.state_shares(results),
        state_problems=state_problems(dataset, recipe),
        origins=list_origins(recipe.panel),
        sample_colours=sections.sample_colours(results),
        pictures=pictures,
        groupings=sections.groupings(results),
        measures=sections.measures(results),
        stale={maker: result.stale for maker, result in results.others.items() if result.stale},
        lists=sections.marker_lists(results),
        settings=sections.settings(results),
        methods=methods,
        references=references(methods),
        versions={"Python": platform.python_version()} | {package: version(package) for package in PACKAGES},
        recipe_file=recipe_to_yaml(recipe, dataset.source) if recipe.named_cell_count <= MAX_LISTED_CELLS else None,
    )
