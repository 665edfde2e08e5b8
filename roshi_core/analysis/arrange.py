"""Arrange someone else's flat lists or labels in a tree, so that a cell between two relatives gets what they share."""

from collections import Counter
from collections.abc import Collection, Mapping

from roshi_core.knowledge import ontology
from roshi_core.knowledge.labels import atlas_path
from roshi_core.model.panel import CellType, Panel
from roshi_core.model.placement import place_term


def arrange(terms: Mapping[str, str | None], whole: Collection[str]) -> list[CellType]:
    """A type without markers for each name and its Cell Ontology id, under the narrowest other that holds its cells.

    Only the `whole` names, which stand for all cells of their term, get subtypes: “activated T” may well have the id
    of all T cells, and must not pass its name on to them. A type of the atlas is added where it gathers several.
    """
    paths = {name: atlas_path(term) if term else () for name, term in terms.items()}
    gathered = Counter(step for path in paths.values() for step in path)
    taken = {terms[name] for name in whole} | {name.casefold() for name in terms}
    added = {
        step.name: step.ontology_id
        for step, count in gathered.items()
        if count > 1 and taken.isdisjoint((step.ontology_id, step.name.casefold()))
    }
    parents = _parents({**terms, **added}, {*whole, *added})
    for name in reversed([name for name in parents if name in added]):
        if len(children := [child for child in parents if parents[child] == name]) < 2:
            parents |= dict.fromkeys(children, parents.pop(name))
    tree = Panel(types=tuple(CellType(name=name, parent=parent) for name, parent in parents.items()))
    names = dict.fromkeys(step for name in terms for step in tree.path(name))
    return [tree[name].replace(ontology_id=terms.get(name) or added.get(name)) for name in names]


def _parents(terms: Mapping[str, str | None], whole: Collection[str]) -> dict[str, str | None]:
    """The broadest names are placed first, so that a parent comes before its subtypes."""

    def depth(name: str) -> tuple[int, bool, int, bool]:
        path = atlas_path(term := terms[name] or "")
        return len(path), not path or term != path[-1].ontology_id, len(ontology.ancestors(term)), name not in whole

    parents: dict[str, str | None] = {}
    holders: dict[str, CellType] = {}
    for name in sorted(terms, key=depth):
        term, tree = terms[name], Panel(types=tuple(holders.values()))
        broader = [(t.ontology_id, t.name) for t in tree.types if t.ontology_id != term or name not in whole]
        parents[name] = place_term(tree, term, broader) if term else None
        if name in whole:
            holders[name] = CellType(name=name, parent=parents[name], ontology_id=term)
    return parents
