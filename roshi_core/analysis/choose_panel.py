"""The part of the atlas that fits a dataset: the types that the default method finds probable in some population."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass

import numpy as np

from roshi_core.embedding.cells import is_embedded
from roshi_core.knowledge import atlas
from roshi_core.knowledge.genes.species import OTHER_SPECIES
from roshi_core.methods.markers.pooled import numbers
from roshi_core.methods.markers.pooled.levels import survey_of
from roshi_core.methods.markers.pooled.posterior import judge
from roshi_core.methods.markers.pooled.tree import tree_of
from roshi_core.model.dataset import Dataset
from roshi_core.model.panel import CellType, Panel
from roshi_core.model.settings import Filters, NeighbourSettings
from roshi_core.read.markers.builtin import with_whole_atlas
from roshi_core.support.words import listed

TELLING_SHARE = 0.04
"""Of the cells, for a further tissue to be named in the panel's title. It changes no label."""


@dataclass(frozen=True)
class Fit:
    panel: Panel
    tissues: tuple[str, ...]
    """Those that were named, or else those to which the types point."""


def fitted_panel(dataset: Dataset, tissues: Collection[str] = (), known: Panel | None = None) -> Fit:
    """`tissues` may hold stages too, as the atlas names them. All types of `known` stay, and compete too."""
    key = ("fitted panel", tuple(tissues), known, numbers.FITTED)
    return dataset.cache.get(key, lambda: _fit(dataset, tuple(tissues), known or Panel()))


def _fit(dataset: Dataset, named: tuple[str, ...], known: Panel) -> Fit:
    if dataset.genes.species == "other":
        return Fit(known if known.types else Panel(why=OTHER_SPECIES), ())
    tissues, stages = set(named) & set(atlas.tissues()), set(named) & set(atlas.stages())
    whole = with_whole_atlas(known, dataset)
    # The atlas adds what a reference lacks, and does not split its types.
    added = (t for t in whole.types if _occurs(t, tissues, stages) and not _splits_an_example(t, whole))
    whole = _part(whole, [*known.names, *(cell_type.name for cell_type in added)])
    # A stage that was named needs no support from the cells.
    candidates = whole.replace(types=[t.replace(stages=()) if stages & set(t.stages) else t for t in whole.types])
    shares = _shares(dataset, candidates)
    expected = [
        cell_type.name
        for cell_type in candidates.types
        if tissues & set(cell_type.tissues)
        and not cell_type.stages
        and (cell_type.stands_alone or not cell_type.parent)
    ]
    # With nothing at all, the commonest types at least show the user why no cell gets one.
    common = [cell_type.name for cell_type in whole.children(None) if not cell_type.tissues and not cell_type.stages]
    types = _part(candidates, [*known.names, *shares, *expected] or common).types
    signs = {place: names for field in ("stages", "tissues") for place, names in _signs(whole, shares, field).items()}
    title = known.name if known.types else listed(named or signs) or "common types"
    why = _why(named, signs, [name for name in shares if name not in known], known)
    return Fit(Panel.of(types, title, why), tuple(place for place in named or signs if place in atlas.tissues()))


def _occurs(cell_type: CellType, tissues: set[str], stages: set[str]) -> bool:
    """Blood is in every tissue. What is not named is open."""
    in_tissue = not tissues or not cell_type.tissues or {*tissues, "blood"} & set(cell_type.tissues)
    return bool(in_tissue and (not stages or not cell_type.stages or stages & set(cell_type.stages)))


def _splits_an_example(cell_type: CellType, panel: Panel) -> bool:
    if not cell_type.parent or cell_type.stands_alone:
        return False
    return bool(panel[cell_type.parent].example) or _splits_an_example(panel[cell_type.parent], panel)


def _part(panel: Panel, names: Collection[str]) -> Panel:
    wanted = {step for name in names for step in panel.path(name)}
    return (
        panel if len(wanted) == len(panel.types) else panel.replace(types=[t for t in panel.types if t.name in wanted])
    )


def _shares(dataset: Dataset, candidates: Panel) -> dict[str, float]:
    """The types that enter the panel, each with its expected share of the cells."""
    if not is_embedded(dataset, Filters()).any():
        return {}
    tree, survey = tree_of(dataset, candidates), survey_of(dataset, NeighbourSettings(), Filters())
    probabilities = judge(tree, survey, numbers.FITTED).probabilities[:-1].T @ tree.paths
    shares = np.average(probabilities, axis=0, weights=survey.sizes)
    # A common subtype is its siblings' rival even where it takes few cells. An uncommon one must be beyond doubt.
    best, least = (
        probabilities.max(axis=0),
        np.where(tree.is_uncommon, 1 - numbers.SUBTYPE_ENTRY, numbers.SUBTYPE_ENTRY),
    )
    enters = tree.needs @ (best < np.where(tree.is_step, least, numbers.ENTRY)) == 0
    return {tree.names[place]: float(shares[place]) for place in np.flatnonzero(enters)}


def _signs(panel: Panel, shares: Mapping[str, float], field: str) -> dict[str, list[str]]:
    """The fewest tissues, or stages, that hold the common types, each with the types that point to it."""
    left = {name: getattr(panel[name], field) for name in shares if getattr(panel[name], field)}
    left = {name: places for name, places in left.items() if panel[name].stands_alone or not panel[name].parent}
    signs: dict[str, list[str]] = {}
    while left:
        support: Counter[str] = Counter()
        for name, places in left.items():
            support.update(dict.fromkeys(places, shares[name] / len(places)))
        ((place, share),) = support.most_common(1)
        if share < (TELLING_SHARE if signs or field == "stages" else numbers.TRACE):
            break
        signs[place] = sorted((n for n in left if place in left[n]), key=lambda name: -shares[name] / len(left[name]))
        left = {name: places for name, places in left.items() if place not in places}
    return signs


def _why(named: tuple[str, ...], signs: Mapping[str, list[str]], chosen: list[str], known: Panel) -> str:
    if known.types:
        added = f" The atlas adds {len(chosen)} for populations that are like none of them." if chosen else ""
        return f"It has the {len(known.types)} types of the reference.{added}"
    if not chosen:
        return "No type of the atlas fits these cells. Check the species and the gene names, or bring your own lists."
    if named:
        return f"You named {listed(named)}. The panel has its main types, and others that the cells show."
    found = f"Roshi chose {len(chosen)} of the atlas's {len(atlas.atlas_types())} types."
    if not signs:
        return f"No organ stands out: most of these types occur in blood, or in many tissues. {found}"
    places = listed(f"{place} (it has {listed(names[:2])})" for place, names in signs.items())
    return f"The data looks like {places}. {found}"
