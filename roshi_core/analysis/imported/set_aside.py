"""Genes and lists that tell nothing apart."""

import re
from collections import Counter
from dataclasses import replace

from roshi_core.analysis.imported.drafts import Changes, Draft
from roshi_core.knowledge import ontology
from roshi_core.knowledge.atlas import atlas_types
from roshi_core.knowledge.genes.kinds import HOUSEKEEPING
from roshi_core.model.dataset import Dataset
from roshi_core.support.words import few

MAX_LINEAGES = 2
MIN_MEASURED = 3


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
