"""Put genes, as someone typed them, on a type's lists."""

from collections.abc import Collection

from roshi_core.knowledge.genes.text import by_sign, split_genes
from roshi_core.methods.markers.lists import match_markers
from roshi_core.model.dataset import Dataset
from roshi_core.model.panel import CellType
from roshi_core.model.settings import Method


def with_typed_genes(
    dataset: Dataset,
    method: Method,
    cell_type: CellType,
    text: str,
    *,
    negative: bool = False,
    removed: Collection[str] = (),
) -> CellType:
    """A gene goes where its sign says, or else to the list that `negative` names, from which `removed` are taken.

    Under none of its names does it stand on a list twice, or stay on the other one.
    """

    def identity(gene: str) -> int | str:
        [match] = match_markers(dataset, (gene,), method)
        return (match.antibody or gene.casefold()) if match.column is None else match.column

    lists = [list(cell_type.markers), list(cell_type.negative_markers)]
    lists[negative] = [gene for gene in lists[negative] if gene not in removed]
    typed = by_sign(split_genes(text), negative=negative)
    for side in (1, 0):
        for gene in typed[side]:
            lists[1 - side] = [other for other in lists[1 - side] if identity(other) != identity(gene)]
            if identity(gene) not in map(identity, lists[side]):
                lists[side].append(gene)
    return cell_type.replace(markers=lists[0], negative_markers=lists[1])
