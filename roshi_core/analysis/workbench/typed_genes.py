"""Put genes, as someone typed them, on a type's lists."""

from collections.abc import Collection

from roshi_core.knowledge.genes.text import by_sign, split_genes
from roshi_core.methods.markers.lists import match_markers
from roshi_core.model.dataset import Dataset
from roshi_core.model.panel import CellType
from roshi_core.model.settings import Method

LISTS = ("markers", "negative_markers", "supporting_markers")


def with_typed_genes(
    dataset: Dataset,
    method: Method,
    cell_type: CellType,
    text: str = "",
    *,
    which: str = "markers",
    removed: Collection[str] = (),
) -> CellType:
    """A gene goes where its sign says, or else to the list `which`, from which `removed` are taken.

    Under none of its names does it stand on a list twice, stay on another, or outlive its removal as a supporting or
    defining marker.
    """

    def identity(gene: str) -> int | str:
        [match] = match_markers(dataset, (gene,), method)
        return (match.antibody or gene.casefold()) if match.column is None else match.column

    positive, negative = by_sign(split_genes(text), negative=which == "negative_markers")
    target = "markers" if which == "negative_markers" else which
    typed = [*((gene, "negative_markers") for gene in negative), *((gene, target) for gene in positive)]
    lists = {key: list(getattr(cell_type, key)) for key in LISTS}
    lists[which], gone = [gene for gene in lists[which] if gene not in removed], set(map(identity, removed))
    lists["supporting_markers"] = [gene for gene in lists["supporting_markers"] if identity(gene) not in gone]
    identities = {gene: identity(gene) for genes in (*lists.values(), positive, negative) for gene in genes}
    for gene, place in typed:
        for key, genes in lists.items():
            others = [other for other in genes if identities[other] != identities[gene]]
            lists[key] = others if key != place else genes if others != genes else [*genes, gene]
    defining = [gene for gene in cell_type.defining_markers if gene in lists["markers"]]
    return cell_type.replace(**lists, defining_markers=defining)
