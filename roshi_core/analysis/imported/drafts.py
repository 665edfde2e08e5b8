"""A list on its way into the panel, and the steps that name it, join it to others or leave it out."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import cache

from roshi_core.knowledge import atlas, ontology
from roshi_core.knowledge.atlas import atlas_types
from roshi_core.knowledge.genes.kinds import HOUSEKEEPING
from roshi_core.knowledge.label_words import words_of
from roshi_core.knowledge.labels import atlas_path, term_named, term_of
from roshi_core.model.dataset import Dataset
from roshi_core.model.panel import CellType
from roshi_core.support.words import few

Changes = list[tuple[str, str]]
"""What a step did: a type's name, and the change in words for users."""
MAX_LINEAGES = 2
MIN_MEASURED = 3


@dataclass(frozen=True)
class Draft:
    name: str
    votes: Counter[str]
    """Each marker, in the file's order, with the number of rows that list it."""
    negative_markers: tuple[str, ...] = ()
    tissue: str = ""
    """As the file names it."""
    term: str | None = None
    is_whole: bool = False
    """Whether it stands for all cells of its term, as “T cells” does and “Stressed T” does not."""

    @property
    def path(self) -> tuple[atlas.AtlasType, ...]:
        return atlas_path(self.term) if self.term else ()

    def as_type(self, parent: str | None = None) -> CellType:
        """Its author wrote the list to identify the type with no help from a parent's, so it stands alone."""
        return CellType(
            name=self.name,
            parent=parent,
            markers=tuple(self.votes),
            negative_markers=self.negative_markers,
            ontology_id=self.term,
            stands_alone=True,
            may_be_malignant=bool(self.path) and self.path[-1].may_be_malignant,
        )


@cache
def atlas_tissues(name: str) -> frozenset[str]:
    """The atlas's tissues that a file's name for a tissue means."""
    named = atlas.tissues().items()
    return frozenset(tissue for tissue, others in named if words_of(name) in map(words_of, (tissue, *others)))


def with_terms(drafts: Iterable[Draft], tissues: Collection[str], *, trust_ids: bool) -> list[Draft]:
    """A database's ids are often those of a broader type, so there a name that says it all comes first."""

    def matched(draft: Draft) -> Draft:
        where = atlas_tissues(draft.tissue) or tissues
        whole = term_named(draft.name, where)
        if draft.term and trust_ids:
            return replace(draft, is_whole=bool(whole))
        return replace(draft, term=whole or term_of(draft.name, where) or draft.term, is_whole=bool(whole))

    return list(map(matched, drafts))


def of_tissues(drafts: list[Draft], tissues: Collection[str]) -> tuple[list[Draft], Changes]:
    """The lists filed under these tissues, and those of types that the atlas expects there, wherever they are filed."""
    # A subtype without a term shares its parent's, so only its name tells where it occurs.
    by_name = {name.casefold(): known for name, known in atlas.atlas_types().items()}

    def fits(draft: Draft) -> bool:
        is_local = not draft.tissue or not atlas_tissues(draft.tissue).isdisjoint(tissues)
        if not draft.path:
            return is_local
        home = by_name.get(draft.name.casefold(), draft.path[-1])
        is_expected = not {atlas.EVERYWHERE, *tissues}.isdisjoint(home.tissues)
        return is_expected and (is_local or (draft.is_whole and draft.term == home.ontology_id))

    kept = list(filter(fits, drafts))
    names = {draft.name for draft in kept}
    filed: dict[str, set[str]] = {}
    for draft in drafts:
        if draft.name not in names:
            filed.setdefault(draft.name, set()).add(draft.tissue)
    return kept, [
        (name, f"Left out; filed under {few(sorted(filed_under - {''}) or ['no tissue'])}")
        for name, filed_under in filed.items()
    ]


def merged(drafts: list[Draft]) -> tuple[list[Draft], Changes]:
    """One list for each term or name. Genes that more rows agree on come first."""
    by_name: dict[frozenset[str] | str, str] = {}
    groups: dict[str, list[Draft]] = {}
    for draft in drafts:
        key = draft.term if draft.term and draft.is_whole else draft.name.casefold()
        groups.setdefault(by_name.setdefault(draft.name.casefold(), key), []).append(draft)
    joined, changes = [], []
    for group in groups.values():
        votes: Counter[str] = Counter()
        spelling: dict[str, str] = {}
        for draft in group:
            for gene, count in draft.votes.items():
                votes[spelling.setdefault(gene.casefold(), gene)] += count
        against = (gene for draft in group for gene in draft.negative_markers if gene.casefold() not in spelling)
        main = max(group, key=lambda draft: draft.votes.total())
        joined.append(replace(main, votes=Counter(dict(votes.most_common())), negative_markers=tuple(against)))
        if len(group) > 1:
            sources = list(dict.fromkeys(named_with_tissue(draft) for draft in group))
            changes.append((main.name, f"Joins {few(sources)}"))
    return joined, changes


def kept_apart(drafts: list[Draft]) -> list[Draft]:
    """Namesakes take their tissue into their name."""
    names = Counter(draft.name.casefold() for draft in drafts)
    return [replace(d, name=named_with_tissue(d)) if names[d.name.casefold()] > 1 else d for d in drafts]


def named_with_tissue(draft: Draft) -> str:
    return f"{draft.name} ({draft.tissue})" if draft.tissue else draft.name


def described_terms(drafts: Iterable[Draft]) -> Changes:
    def words(draft: Draft) -> str:
        if not draft.term:
            return "No term found"
        return f"{'' if draft.is_whole else 'A kind of '}{ontology.name_of(draft.term)}, {draft.term}"

    return [(draft.name, words(draft)) for draft in drafts]


def without_housekeeping(drafts: list[Draft]) -> tuple[list[Draft], Changes]:
    kept, changes = [], []
    for draft in drafts:
        everywhere = [gene for gene in draft.votes if re.fullmatch(HOUSEKEEPING, gene.upper())]
        kept.append(replace(draft, votes=Counter({g: n for g, n in draft.votes.items() if g not in everywhere})))
        if everywhere:
            changes.append((draft.name, f"In every cell: {few(everywhere)}"))
    return kept, changes


def without_unusable_lists(dataset: Dataset, drafts: list[Draft], *, by_name: bool) -> tuple[list[Draft], Changes]:
    lineages = Counter(
        term for t in atlas_types().values() if t.parent is None for term in ontology.ancestors(t.ontology_id)
    )

    def flaw(draft: Draft) -> str | None:
        if by_name and draft.term is None:
            return "Its name is no known type"
        if draft.term and not draft.path and lineages[draft.term] > MAX_LINEAGES:
            return "Too broad: it spans several lineages"
        if (found := sum(match.column is not None for match in dataset.genes.match(draft.votes))) < MIN_MEASURED:
            return f"Too few of its markers are in the data: {found}"
        return None

    flaws = [(draft, flaw(draft)) for draft in drafts]
    return [draft for draft, why in flaws if not why], [(draft.name, why) for draft, why in flaws if why]
