"""The part of the atlas that fits a dataset: the types of its tissues that its cells show."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from roshi_core.analysis.own_genes import LEAST_CELLS, labelled_sample, own_evidence
from roshi_core.analysis.tissues import BLOOD, WITNESS_SHARE, WITNESS_TISSUES, witnesses_of
from roshi_core.knowledge import atlas
from roshi_core.knowledge.genes.species import OTHER_SPECIES
from roshi_core.knowledge.ontology import ancestors
from roshi_core.methods.markers.evidence import FULL_SCORE, PRIOR_GENES
from roshi_core.methods.markers.lists import sibling_groups
from roshi_core.model.annotation import Annotation
from roshi_core.model.dataset import Dataset
from roshi_core.model.panel import Panel
from roshi_core.read.markers.builtin import atlas_panel, for_dataset, types_of_tissues, whole_atlas

_BLOOD_CELL = "CL:0000988"
PRESENT = 0.9
"""A lineage is present if its best cells reach this score on its own genes: see `own_evidence`."""
UNTESTED_SHARE = 0.03
LOCAL_SUBTYPE, LOCAL_GENES = 1.5, 5
"""A subtype of few tissues needs this score on this many measured genes: its siblings may all be elsewhere."""


@dataclass(frozen=True)
class Fit:
    panel: Panel
    tissues: tuple[str, ...]
    why: str


def fitted_panel(dataset: Dataset, tissues: Collection[str] = ()) -> Fit:
    """`tissues`, as the atlas names them, are taken instead of those that the cells suggest."""
    return dataset.cache.get(("fitted panel", tuple(tissues)), lambda: _fit(dataset, tuple(tissues)))


def why_this_panel(dataset: Dataset, panel: Panel) -> str:
    """The sentence with which it was fitted to this dataset, or nothing."""
    return dataset.cache.peek(("why", panel.name)) or ""


def _fit(dataset: Dataset, named: tuple[str, ...]) -> Fit:
    species = dataset.genes.species
    if species == "other":
        return Fit(Panel(), (), OTHER_SPECIES)
    tissues, known = named or tuple(witnesses_of(dataset)), atlas.atlas_types()
    general = [name for name, own in known.items() if not own.parent and len(own.tissues) > WITNESS_TISSUES]
    # One type alone, such as a tumour that resembles skin, does not bring the rest of its tissue.
    witnesses = {} if named else witnesses_of(dataset)
    sure = named or [tissue for tissue, types in witnesses.items() if len(types) > 1]
    seen = [below for types in witnesses.values() for name in types for below in whole_atlas(species).subtree(name)]
    seen = [name for name in seen if set(tissues) & set(known[name].tissues)]
    present = _present(dataset, [*types_of_tissues((*sure, BLOOD)), *general, *seen])
    expected = [name for name in atlas.independent_types() if set(named) & set(known[name].tissues)]
    # With nothing at all, the commonest types at least show the user why no cell gets one.
    names = [*present, *expected] or [name for name in types_of_tissues(()) if not known[name].parent]
    title = _listed(tissues) or ("blood and immune cells" if _only_blood(present) else "types of any tissue")
    dataset.cache.put(("why", title), why := _why(dataset, named, present))
    return Fit(for_dataset(atlas_panel(names, title, species), dataset), tissues, why)


def _why(dataset: Dataset, named: tuple[str, ...], present: dict[str, float]) -> str:
    if not present:
        return "No type of the atlas fits these cells. Check the species and the gene names, or bring your own lists."
    found = f"Its cells chose {len(present)} of the atlas's {len(atlas.atlas_types())} types."
    if named:
        return f"You named the tissue: {_listed(named)}. The panel has its main types, and others that the cells show."
    if witnesses := witnesses_of(dataset):
        signs = (f"{tissue} (it has {_listed(types[:2])})" for tissue, types in witnesses.items())
        return f"The data looks like {_listed(signs)}. {found}"
    kind = "blood and immune cells only" if _only_blood(present) else "no type that belongs to one tissue"
    return f"The data holds {kind}. {found}"


def _only_blood(present: dict[str, float]) -> bool:
    types = atlas.atlas_types()
    others = (
        name for name in present if not types[name].parent and _BLOOD_CELL not in ancestors(types[name].ontology_id)
    )
    return bool(present) and sum(present[name] for name in others) < WITNESS_SHARE


def _present(dataset: Dataset, candidates: Iterable[str]) -> dict[str, float]:
    """Those of the types that some cell clearly is, each with its share of the cells."""
    whole = whole_atlas(dataset.genes.species)
    wanted = {step for name in candidates for step in whole.path(name)}
    panel = Panel(types=tuple(own for own in whole.types if own.name in wanted))
    sample, annotation = labelled_sample(dataset, panel)
    counts, independent = annotation.subtree_counts, set(atlas.independent_types())

    anywhere = set(types_of_tissues([BLOOD]))
    common = {own.name for own in panel.children(None) if counts[own.name] >= WITNESS_SHARE * sample.n_cells}

    def is_present(name: str) -> bool:
        if name not in independent and name in anywhere:  # Its siblings would inherit its cells.
            return counts[name] >= LEAST_CELLS
        evidence, genes = own_evidence(dataset, name, np.flatnonzero(annotation.cells_of(name)), common)
        if name not in independent and genes < LOCAL_GENES:
            return False
        needed = (PRESENT if name in independent else LOCAL_SUBTYPE) * max(LEAST_CELLS / counts[name], 1)
        return FULL_SCORE * evidence / (genes + PRIOR_GENES) >= needed

    shown = {name for name in panel.names if counts[name] and is_present(name)}
    lineages = {step for name in shown & independent for step in whole.path(name)}
    present = lineages | {name for name in shown if set(whole.path(name)) <= lineages | shown}
    present |= {below for name in _untestable(sample, annotation) for below in panel.subtree(name)}
    return {name: counts[name] / sample.n_cells for name in panel.names if name in present}


def _untestable(sample: Dataset, annotation: Annotation) -> Iterator[str]:
    """The lineages that win no cell for want of measured markers, but that keep cells from their rivals."""
    if first := annotation.groups.get(None):
        is_open = annotation.cells_of("uncertain")[first.cells]
        for name, stand_ins in zip(first.types, sibling_groups(sample, annotation.recipe)[None].stand_ins, strict=True):
            ties = stand_ins and np.count_nonzero(is_open & (annotation.log_p(name)[first.cells] <= first.best_log_p))
            if ties and ties >= UNTESTED_SHARE * sample.n_cells:
                yield name


def _listed(words: Iterable[str]) -> str:
    *others, last = [*words] or [""]
    return f"{', '.join(others)} and {last}" if others else last
