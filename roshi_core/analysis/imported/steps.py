"""The steps of an import in their order, and what each did."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Literal, get_args

from roshi_core.analysis.arrange import arrange
from roshi_core.analysis.imported.drafts import (
    Changes,
    Draft,
    described_terms,
    kept_apart,
    merged,
    of_tissues,
    with_terms,
    without_housekeeping,
    without_unusable_lists,
)
from roshi_core.analysis.imported.telling_genes import with_telling_genes
from roshi_core.knowledge.atlas import atlas_types
from roshi_core.knowledge.genes.species import RODENTS, Species
from roshi_core.knowledge.labels import term_of
from roshi_core.model.dataset import Dataset
from roshi_core.model.panel import CellType, Panel
from roshi_core.read.markers.lists import TOP_GENES, MarkerFile, MarkerList, grouped, joined
from roshi_core.support.errors import InputError

Step = Literal["names", "tissues", "merge", "genes", "lists", "tree"]
DATABASE_NAMES = 100
"""A file with more types than this, most of them known, is a catalogue. A smaller one keeps all its types and names."""


@dataclass(frozen=True)
class Imported:
    panel: Panel
    changes: dict[Step, Changes] = field(default_factory=dict)
    """For each step that applies to this file, in order. Empty for one that was skipped."""
    tissues: tuple[str, ...] = ()
    """The atlas's tissues by which a database's lists were chosen."""


def species_for(dataset: Dataset, file: MarkerFile) -> Species | None:
    """Whose rows to take from a file that has them for several species."""
    if len(file.species) < 2:
        return None
    return "mouse" if dataset.genes.species in RODENTS else "human"


def import_lists(
    dataset: Dataset,
    file: MarkerFile,
    tissues: Collection[str] = (),
    *,
    skipped: Collection[Step] = (),
    filed_under: Collection[str] = (),
    species: Species | None = None,
    top: int = TOP_GENES,
) -> Imported:
    """`tissues` are the dataset's, as the atlas names them. `filed_under`, in the file's own names, overrules them."""
    species = species or species_for(dataset, file)
    if file.has_hierarchy:
        return Imported(file.panel(filed_under, species, top))
    is_database = _is_database(file)
    drafts = _drafts(file, file.chosen(filed_under, species), top, by_tissue=is_database or file.apart_by_tissue)
    steps: tuple[Step, ...] = ("names", "genes", "tree")
    if is_database:
        steps = ("names", "merge", "genes", "lists", "tree") if filed_under else get_args(Step)
    changes: dict[Step, Changes] = {step: [] for step in steps}
    taken = set(steps) - set(skipped)

    if "names" in taken:
        drafts = with_terms(drafts, tissues, trust_ids=not is_database)
    if "tissues" in taken and tissues:
        drafts, changes["tissues"] = of_tissues(drafts, tissues)
    if "merge" in taken:
        drafts, changes["merge"] = merged(drafts)
    drafts = kept_apart(drafts)
    if "names" in taken:
        changes["names"] = described_terms(drafts)
    if "genes" in taken:
        drafts, changes["genes"] = without_housekeeping(drafts)
    if "lists" in taken:
        drafts, changes["lists"] = without_unusable_lists(dataset, drafts, by_name="names" in taken)
    drafted = {draft.name: draft for draft in drafts}
    types = [draft.as_type() for draft in drafts]
    if "tree" in taken:
        tree = arrange({d.name: d.term for d in drafts}, {d.name for d in drafts if d.is_whole})
        types = [drafted[t.name].as_type(t.parent) if t.name in drafted else _gathering(t) for t in tree]
    if is_database and {"genes", "names"} <= taken:
        whole = {t.name for t in types} - {draft.name for draft in drafts if not draft.is_whole}
        types, cuts = with_telling_genes(dataset, types, whole)
        changes["genes"] += cuts
    if not types:
        raise InputError("None of the file's lists fits these cells. Name their tissue, or choose another file.")
    if "tree" in taken:
        changes["tree"] = [(t.name, "Added, to gather its subtypes") for t in types if t.name not in drafted]
        changes["tree"] += [(t.name, f"Under {t.parent}") for t in types if t.parent]
    return Imported(Panel.of(types, file.name), changes, tuple(tissues) if "tissues" in taken else ())


def _gathering(added: CellType) -> CellType:
    return added.replace(may_be_malignant=atlas_types()[added.name].may_be_malignant)


def _is_database(file: MarkerFile) -> bool:
    names = {entry.name for entry in file.lists}
    if len(names) <= DATABASE_NAMES or file.ranked:
        return False
    return len(file.tissues) > 1 or 2 * sum(term_of(name) is not None for name in names) > len(names)


def _drafts(file: MarkerFile, lists: list[MarkerList], top: int, *, by_tissue: bool) -> list[Draft]:
    drafts = []
    for namesakes in grouped(lists).values():
        groups: dict[str, list[MarkerList]] = {}
        for entry in namesakes:
            groups.setdefault(entry.tissue.casefold() if by_tissue else "", []).append(entry)
        for group in groups.values():
            merged = joined(group, top if file.ranked else None)
            rows = Counter(gene.rstrip("+").casefold() for entry in group for gene in entry.markers)
            votes = Counter({gene: rows[gene.casefold()] for gene in merged.markers})
            drafts.append(Draft(merged.name, votes, merged.negative_markers, group[0].tissue, merged.ontology_id))
    return drafts
