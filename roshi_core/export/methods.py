"""A paragraph for a paper's methods section, from the settings that were used."""

from collections.abc import Iterable
from importlib.metadata import version

import numpy as np

from roshi_core.analysis.review.origins import origin_sentences
from roshi_core.analysis.states.calls import state_methods
from roshi_core.export.citations import with_citations
from roshi_core.export.results import Results
from roshi_core.methods.markers.method import method_of
from roshi_core.model.annotation import HOW_GIVEN, WHY_FILTERED, DecidedBy
from roshi_core.model.decisions import GIVER_NAMES, Giver
from roshi_core.model.recipe import Recipe
from roshi_core.model.settings import Filters, Thresholds

_GIVERS: dict[str, Giver] = {"classifier": "classifier", "copy_number": "copy_number", "doublets": "doublet_check"}
"""By the maker of their results."""


def methods_paragraph(results: Results, tests: Iterable[str] = ()) -> str:
    """`tests` are sentences on how conditions were compared."""
    dataset, annotation = results.dataset, results.annotation
    recipe, counts = annotation.recipe, annotation.counts
    by_way = np.bincount(annotation.decided_by, minlength=len(DecidedBy))
    types = [name for name in recipe.panel.names if recipe.panel.is_on(name)]
    kept = dataset.n_cells - counts["filtered"]
    sentences = [
        f"Cell types were assigned to {kept:,} cells with Roshi {version('roshi')}, using marker lists "
        f"for {len(types)} types (panel “{recipe.panel.name}”).",
        origin_sentences(recipe.panel),
        _examples(recipe),
    ]
    if limits := filter_limits(recipe.filters):
        failed = by_way[DecidedBy.quality_filter]
        sentences.append(f"Cells were kept if they had {', '.join(limits)}; {failed:,} were filtered out.")
    method = method_of(recipe)
    graph = method.neighbours_used(dataset, recipe)
    sentences += [method.description(recipe), _decision(recipe), f"Neighbours: {graph[0].lower()}{graph[1:]}"]
    given = np.bincount(annotation.decided_by[annotation.given_cells], minlength=len(DecidedBy))
    sentences += [
        f"Labels were set {how} for {given[way]:,} of the cells." for way, how in HOW_GIVEN.items() if given[way]
    ]
    for way, why in WHY_FILTERED.items():
        if way != DecidedBy.quality_filter and by_way[way]:
            sentences.append(f"Cells that were {why} ({by_way[way]:,}) count as filtered.")
    labelled = kept - counts["unknown"] - counts["uncertain"]
    sentences.append(
        f"In all, {labelled:,} cells received a type, {counts['uncertain']:,} were uncertain and "
        f"{counts['unknown']:,} were unknown."
    )
    if results.about_map:
        sentences.append(f"Map: {results.about_map}")
    for maker, giver in _GIVERS.items():
        if maker in results.others and not results.others[maker].is_followed_by(recipe.decisions_of(giver)):
            sentences.append(f"[What was taken from {GIVER_NAMES[giver]} comes from a run with other settings.]")
    for result in results.others.values():
        sentences.append(result.origin.methods + f" [This result is stale. {result.stale}]" * bool(result.stale))
    if "doublets" not in results.others:
        sentences += dict.fromkeys(aside.methods or "" for aside in recipe.set_aside)
    sentences += [state_methods(dataset, recipe), *dict.fromkeys(tests)]
    return with_citations(" ".join(filter(None, sentences)))


def _examples(recipe: Recipe) -> str:
    examples = [t.example for t in recipe.panel.types if t.example and recipe.panel.is_on(t.name)]
    if not examples or recipe.method != "pooled":
        return ""
    return (
        f"For {len(examples)} of the types, the mean profile of their labelled cells in a reference "
        f"({sum(example.cells for example in examples):,} cells in all) was further evidence, and supplied the markers "
        "of those that had none."
    )


def filter_limits(filters: Filters) -> list[str]:
    share = filters.max_mitochondrial_share
    limits = (
        ("at least {:,.10g} genes", filters.min_genes),
        ("at most {:,.10g} genes", filters.max_genes),
        ("at least {:,.10g} counts", filters.min_counts),
        ("at most {:,.10g} counts", filters.max_counts),
        ("at most {:g}% mitochondrial counts", None if share is None else 100 * share),
    )
    return [words.format(limit) for words, limit in limits if limit is not None]


def _decision(recipe: Recipe) -> str:
    def both(thresholds: Thresholds) -> str:
        return f"{thresholds.p_value:g} and {thresholds.ratio:g}"

    first, below = recipe.thresholds(None), recipe.thresholds("")
    ratio = " of that p to the second smallest, which also passed," * recipe.rules.compares_siblings
    branches = "".join(
        f"; {both(branch.thresholds)} within {branch.parent}" for branch in recipe.method_thresholds.branches
    )
    return (
        f"The best type was assigned, unless the p-value was above {first.p_value:g} (unknown) or the ratio{ratio} "
        f"was above {first.ratio:g} (uncertain). "
        f"Among subtypes these thresholds were {both(below)}{branches}; a cell that won no subtype kept its label."
    )
