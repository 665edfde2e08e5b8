"""How well two labellings agree, when each label is a path in one tree of types."""

import numpy as np
import pandas as pd

from roshi_core.model.annotation import STATUS_LABELS
from roshi_core.model.labelling import Labelling, LabelPair, TypePath, label_pairs

NO_LABEL = "no label"


def pair_counts(known: Labelling, given: Labelling) -> list[LabelPair]:
    """Each pair of a known and a given path that occurs, with its number of cells.

    Cells without a known type are out, and so are filtered ones, which no method was asked about.
    """
    return [pair for pair in label_pairs(known, given) if _is_type(pair.first) and pair.second != ("filtered",)]


def confusion_table(known: Labelling, given: Labelling, depth: int | None = None) -> pd.DataFrame:
    """Numbers of cells, with known labels as rows and given ones as columns, both cut back to at most `depth`."""

    def name(path: TypePath) -> str:
        return path[:depth][-1] if path else NO_LABEL

    pairs = pd.DataFrame(
        [(name(truth), name(label), cells) for truth, label, cells in pair_counts(known, given)],
        columns=["known", "given", "cells"],
    )
    table = pairs.pivot_table("cells", "known", "given", aggfunc="sum", fill_value=0)
    order = pd.Index([*(path[-1] for path in _types(known, given)), *STATUS_LABELS, NO_LABEL]).unique()
    # A known type that was never given keeps its column, or its cells would seem to lie on the diagonal.
    columns = order[order.isin(table.columns) | order.isin(table.index)]
    return table.reindex(order[order.isin(table.index)], columns=columns, fill_value=0).rename_axis(
        index="known", columns="given"
    )


def type_metrics(known: Labelling, given: Labelling) -> pd.DataFrame:
    """A row per type that occurs: `type`, `depth`, `known`, `given`, `right`, `precision`, `recall` and `f1`.

    A cell belongs to its label and to all above it. A known label that stops at “T” says nothing about the subtypes
    of T, so such cells count neither for nor against them. Precision is NaN for a type that was never given, and
    recall for one that no cell is known to have. A subtype that the known labels do not reach has no row: only its
    errors could be counted, and they count against the type above it.
    """
    counts = {path: np.zeros(3, int) for path in _types(known, given)}
    pairs = pair_counts(known, given)
    for truth, label, cells in pairs:
        for path in _steps(truth):
            counts[path] += (cells, 0, 0)
        for path in _steps(label):
            if path[: len(truth)] != truth or path == truth:
                counts[path] += (0, cells, cells * (truth[: len(path)] == path))
    truths = {truth for truth, _, _ in pairs}

    def is_reached(path: TypePath) -> bool:
        """Without known cells of its own, it needs known cells of its parent that all have other subtypes."""
        parent = path[:-1]
        return bool(counts[path][0] or not parent or (counts[parent][0] and truths.isdisjoint(_steps(parent))))

    table = pd.DataFrame(
        [(path[-1], len(path), *count) for path, count in counts.items() if count.any() and is_reached(path)],
        columns=["type", "depth", "known", "given", "right"],
    )
    return table.assign(
        precision=table["right"] / table["given"],
        recall=table["right"] / table["known"],
        f1=2 * table["right"] / (table["known"] + table["given"]),
    )


def depth_metrics(known: Labelling, given: Labelling) -> pd.DataFrame:
    """A row per depth: `depth`, `types`, `cells`, `accuracy`, and the mean `precision`, `recall` and `f1` of its types.

    Only types with known cells count, and one that was never given has precision zero. Accuracy is over the cells
    whose known label goes that deep: unknown, uncertain and too coarse all count as wrong.
    """
    types = type_metrics(known, given).query("known > 0").fillna({"precision": 0.0})
    table = types.groupby("depth", as_index=False).agg(
        types=("type", "size"),
        cells=("known", "sum"),
        accuracy=("right", "sum"),
        precision=("precision", "mean"),
        recall=("recall", "mean"),
        f1=("f1", "mean"),
    )
    return table.assign(accuracy=table["accuracy"] / table["cells"])


def _is_type(path: TypePath) -> bool:
    return bool(path) and path[0] not in STATUS_LABELS


def _steps(path: TypePath) -> list[TypePath]:
    return [path[:depth] for depth in range(1, len(path) + 1)] if _is_type(path) else []


def _types(known: Labelling, given: Labelling) -> list[TypePath]:
    """Every type on any path, each followed by its subtypes."""
    steps = dict.fromkeys(step for path in (*given.paths, *known.paths) for step in _steps(path))
    rank = {path: position for position, path in enumerate(steps)}
    return sorted(rank, key=lambda path: [rank[step] for step in _steps(path)])
