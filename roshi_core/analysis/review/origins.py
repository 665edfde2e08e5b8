"""Which of a panel's marker lists are the atlas's, and which the user changed or brought."""

from dataclasses import dataclass
from typing import Literal

from roshi_core.knowledge.antibodies import MARKER_PREFIX
from roshi_core.knowledge.atlas import antibodies_of_types
from roshi_core.knowledge.genes.text import by_sign
from roshi_core.model.panel import CellType, Panel
from roshi_core.read.markers.builtin import whole_atlas
from roshi_core.support.words import few

MOST_NAMED = 12
"""Of more types or genes, a sentence names this many."""


@dataclass(frozen=True)
class ListOrigin:
    kind: Literal["atlas", "changed", "similar", "supplied"]
    added: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()

    @property
    def changes(self) -> str:
        parts = (("added", self.added), ("removed", self.removed))
        return "; ".join(f"{verb} {few(genes, MOST_NAMED)}" for verb, genes in parts if genes)


def list_origins(panel: Panel) -> dict[str, ListOrigin]:
    """For each type that is switched on and has a list. A changed one shares genes with the atlas's of its name or id.

    In a panel without any of the atlas's lists, nothing tells the user's changes from lists of an earlier release or
    of another source. Those that are much like the atlas's are then only called similar.
    """
    known = [(usual, _genes(usual)) for species in ("human", "mouse") for usual in whole_atlas(species).types]
    whole = {frozenset(genes) for _, genes in known}
    is_from_atlas = any(frozenset(_genes(cell_type)) in whole for cell_type in panel.types)

    def origin(cell_type: CellType) -> ListOrigin:
        genes = _genes(cell_type)
        same = (t for t, _ in known if t.name == cell_type.name or t.ontology_id == cell_type.ontology_id)
        twins = [usual for usual, listed in known if listed.keys() == genes.keys()]
        further = _further_genes(cell_type)
        # Lists of earlier releases, and those from a GMT file, have no further genes.
        options = [_genes(usual) | (_further_genes(usual) if further else {}) for usual in twins or same]
        all_genes = genes | further
        nearest = min(options, key=lambda listed: len(listed.keys() ^ all_genes.keys()), default={})
        added = tuple(gene for key, gene in all_genes.items() if key not in nearest)
        removed = tuple(gene for key, gene in nearest.items() if key not in all_genes)
        shared = len(all_genes) - len(added)
        if not shared or (not is_from_atlas and shared < len(added) + len(removed)):
            return ListOrigin("supplied")
        return ListOrigin("atlas" if not added + removed else "changed" if is_from_atlas else "similar", added, removed)

    listed = (cell_type for cell_type in panel.types if panel.is_on(cell_type.name) and _genes(cell_type))
    return {cell_type.name: origin(cell_type) for cell_type in listed}


def origin_sentences(panel: Panel) -> str:
    origins = list_origins(panel)
    changed = [f"{name} ({origin.changes})" for name, origin in origins.items() if origin.kind == "changed"]
    similar, supplied = ([name for name in origins if origins[name].kind == kind] for kind in ("similar", "supplied"))
    if len(supplied) == len(origins):
        return "The lists were supplied by the user."
    sentences = [
        "Roshi's built-in lists are model-written: a language model wrote them, and no expert has curated them."
    ]
    if similar:
        named = few(similar, MOST_NAMED)
        sentences.append(f"No list equals one of this release, but those of {named} are similar to them.")
    if changed:
        sentences.append(f"The user changed the lists of {few(changed, MOST_NAMED)}.")
    if supplied and not similar:
        sentences.append(f"The user supplied the lists of {few(supplied, MOST_NAMED)}.")
    return " ".join(sentences + ["They were used unchanged."] * (len(sentences) == 1))


def _genes(cell_type: CellType) -> dict[str, str]:
    """Without the antibodies that the atlas gives it wherever a file has them."""
    markers, negative = by_sign(MARKER_PREFIX + name for name in antibodies_of_types().get(cell_type.name, ()))
    genes = [gene for gene in cell_type.markers if gene not in markers]
    genes += [f"{gene} as a negative marker" for gene in cell_type.negative_markers if gene not in negative]
    return {gene.upper(): gene for gene in genes}


def _further_genes(cell_type: CellType) -> dict[str, str]:
    roles = {"defining": cell_type.defining_markers, "supporting": cell_type.supporting_markers}
    genes = (f"{gene} as a {role} marker" for role, listed in roles.items() for gene in listed)
    return {gene.upper(): gene for gene in genes}
