"""Judge every marker of the panel on this dataset."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.methods.markers.lists import match_markers
from roshi_core.model.annotation import Annotation
from roshi_core.model.dataset import Dataset
from roshi_core.model.recipe import Recipe
from roshi_core.model.settings import Filters
from roshi_core.statistics.moments import GeneLevel, moments
from roshi_core.support.progress import Progress, part_of, silent

AUDIT_CELLS = 4_000
MIN_CELLS_TO_JUDGE = 10
SPECIFIC = 0.5
SEEN, OFTEN, MOST = 0.1, 0.3, 0.5
"""Shares of a group's cells that express a gene."""
SWAMPED = 5
CLEARLY_HIGHER = 1.25
COLUMNS = ["type", "gene", "negative", "verdict", "share", "share_elsewhere", "specificity", "rival", "rival_share"]
HARMFUL = ("Common in other cells", "Higher in a rival", "Expressed by its own type")
VERDICTS = (*HARMFUL, "Ambiguous name", "Weak", "Not in the data", "Rarely seen", "Good", "Too few cells to judge")
"""From the worst to the least pressing."""


def describe_markers(dataset: Dataset, annotation: Annotation) -> pd.DataFrame:
    """A row per marker of each type that is switched on, the most harmful first.

    A type is compared with the other cells of its parent. `specificity` is 1 less the gene's level there over its level
    in the type, and 0 at least; for a negative marker the two swap. `rival` is the sibling that expresses it most.
    `harm` orders markers of one verdict: the cells in which it points the wrong way, up to halved by its specificity.
    """

    def build() -> pd.DataFrame:
        panel = annotation.recipe.panel
        rows = [row for name in filter(panel.is_on, panel.names) for row in _marker_rows(dataset, annotation, name)]
        table = pd.DataFrame(rows, columns=[*COLUMNS, "harm"]).astype({"negative": bool, "harm": float})
        return table.iloc[np.lexsort((-table["harm"], table["verdict"].map(VERDICTS.index)))].reset_index(drop=True)

    return dataset.cache.get(("marker descriptions", annotation.recipe), build)


def _marker_rows(dataset: Dataset, annotation: Annotation, name: str) -> Iterator[dict[str, object]]:
    panel = annotation.recipe.panel
    cell_type = panel[name]
    own = moments(dataset, annotation.cells_of(name))
    rest = moments(dataset, annotation.cells_under(cell_type.parent)) - own
    rivals = {
        sibling.name: moments(dataset, annotation.cells_of(sibling.name))
        for sibling in panel.children(cell_type.parent)
        if sibling.name != name and annotation.subtree_counts[sibling.name] >= MIN_CELLS_TO_JUDGE
    }
    outside = moments(dataset, annotation.cells_under(None)) - own
    judged = own.n_cells >= MIN_CELLS_TO_JUDGE
    for negative, genes in ((False, cell_type.markers), (True, cell_type.negative_markers)):
        for match in match_markers(dataset, genes, annotation.recipe.method):
            if match.antibody:
                continue
            row: dict[str, object] = {"type": name, "gene": match.marker, "negative": negative}
            if match.column is None:
                yield row | {"verdict": "Ambiguous name" if match.options else "Not in the data", "harm": 0}
                continue
            here, there = own.of_gene(match.column), rest.of_gene(match.column)
            others = {sibling: sums.of_gene(match.column) for sibling, sums in rivals.items()}
            rival = max(others, key=lambda sibling: others[sibling].mean, default=None)
            top = others[rival] if rival and others[rival].share >= SEEN else None
            right, wrong = (top or there, here) if negative else (here, there)
            specificity = max(0, 1 - np.expm1(wrong.mean) / np.expm1(right.mean)) if right.mean else 0
            if not judged or (not negative and rest.n_cells < MIN_CELLS_TO_JUDGE):
                verdict = "Too few cells to judge"
            elif negative:
                verdict = "Expressed by its own type" if here.share >= OFTEN and specificity < SPECIFIC else "Good"
            else:
                verdict = _verdict(here, there, top, specificity)
            yield row | {
                "verdict": verdict,
                "share": here.share if own.n_cells else np.nan,
                "share_elsewhere": there.share,
                "specificity": specificity if judged else np.nan,
                "rival": rival if top else None,
                "rival_share": top.share if top else np.nan,
                "harm": (own if negative else outside).sums[match.column, 0] * (1 - specificity * judged / 2),
            }


def _verdict(here: GeneLevel, there: GeneLevel, rival: GeneLevel | None, specificity: float) -> str:
    # However high it is in a rare type, a gene that most other cells have points to the wrong cell nearly every time.
    if there.share >= MOST and there.share * there.n_cells > SWAMPED * here.share * here.n_cells:
        return "Common in other cells"
    if rival and rival.mean > CLEARLY_HIGHER * here.mean:
        return "Higher in a rival"
    if there.share >= OFTEN and specificity < SPECIFIC / 2:
        return "Common in other cells"
    if here.share < SEEN / 2:
        return "Rarely seen"
    return "Good" if specificity >= SPECIFIC else "Weak"


def without_marker(recipe: Recipe, name: str, gene: str, negative: bool = False) -> Recipe:
    field = "negative_markers" if negative else "markers"
    kept = [marker for marker in getattr(recipe.panel[name], field) if marker != gene]
    return recipe.with_panel(recipe.panel.update(name, **{field: kept}))


def audit_markers(
    dataset: Dataset, recipe: Recipe, progress: Progress = silent, max_cells: int = AUDIT_CELLS
) -> pd.DataFrame:
    """`describe_markers` with `changed`: how many cells get another label once the marker is left out.

    Beyond `max_cells` that is estimated from a sample, in which rare labels are kept whole.
    """
    annotation = annotate_dataset(dataset, recipe, part_of(progress, 0, 0.05))
    table = describe_markers(dataset, annotation)
    # A copy has a cache of its own, so hundreds of trial annotations do not push out what the screens need.
    trial, weights = replace(dataset), np.ones(dataset.n_cells)
    if dataset.n_cells > max_cells:
        trial, weights = _sample(dataset, annotation, max_cells)
        recipe = recipe.replace(filters=Filters())
    labels = annotate_dataset(trial, recipe, part_of(progress, 0.05, 0.1)).codes
    changed = np.zeros(len(table), int)
    found = table[table["share_elsewhere"].notna()]
    for done, row in enumerate(found.itertuples()):
        progress(0.1 + 0.9 * done / len(found), f"Labelling without {row.gene} of {row.type}")
        after = annotate_dataset(trial, without_marker(recipe, row.type, row.gene, row.negative))
        changed[row.Index] = round(weights[after.codes != labels].sum())
    return table.assign(changed=changed)


def _sample(dataset: Dataset, annotation: Annotation, size: int) -> tuple[Dataset, np.ndarray]:
    """About `size` cells that passed the filters, and how many cells each stands for."""
    counts = np.array([count * (label != "filtered") for label, count in annotation.counts.items()])
    share = counts / max(counts.sum(), 1)
    even_share = 1 / max(int(np.count_nonzero(counts)), 1)
    quotas = np.minimum(counts, np.ceil(size * (0.75 * share + 0.25 * even_share))).astype(int)
    generator = np.random.default_rng(0)
    parts = (generator.choice(np.flatnonzero(annotation.codes == code), n, False) for code, n in enumerate(quotas))
    cells = np.sort(np.concatenate(list(parts)))
    return dataset.subset(cells), (counts / np.maximum(quotas, 1))[annotation.codes[cells]]
