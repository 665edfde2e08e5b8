"""The plain verdict on a whole result: the reasons, if there are any, not to trust it yet."""

from collections.abc import Iterator

import numpy as np

from roshi_core.analysis.tumour_signs import tumour_signs
from roshi_core.embedding.sample_mixing import separation_by_sample
from roshi_core.methods.markers.diagnostics import REFUSALS
from roshi_core.methods.markers.lists import sibling_groups
from roshi_core.model.annotation import Annotation, Diagnostic
from roshi_core.model.dataset import Dataset

NEARLY_EMPTY_GENES, MOST_NEARLY_EMPTY = 100, 0.3
WHOLE_TRANSCRIPTOME_GENES = 10_000
"""In a targeted panel every cell has few genes."""
LEAST_MEASURED_MARKERS = 4
MOST_WITHOUT_TYPE, LEAST_CONFIDENCE = 0.3, 0.75


def verdict(dataset: Dataset, annotation: Annotation) -> tuple[Diagnostic, ...]:
    """The gravest first. Empty if nothing speaks against the labels, or if the method refused to give any."""
    if any(diagnostic.kind in REFUSALS for diagnostic in annotation.diagnostics):
        return ()
    return dataset.cache.get(("verdict", annotation.recipe), lambda: tuple(_doubts(dataset, annotation)))


def _doubts(dataset: Dataset, annotation: Annotation) -> Iterator[Diagnostic]:
    counts, recipe = annotation.counts, annotation.recipe
    kept = max(dataset.n_cells - counts["filtered"], 1)
    if unfiltered := _sign_of_empty_droplets(dataset, annotation, kept):
        remedy = "Open the filtered matrix, or set a least number of genes."
        yield Diagnostic("unfiltered", f"The matrix looks unfiltered: {unfiltered}. {remedy}")

    if signs := tumour_signs(dataset, annotation):
        label = annotation.labels[np.bincount(annotation.codes[signs.cells]).argmax()]
        places = f"chromosome{'s' * (len(signs.chromosomes) > 1)} {', '.join(map(str, signs.chromosomes))}"
        yield Diagnostic(
            "tumour",
            f"About {len(signs.cells):,} cells may be malignant, such as those labelled “{label}”: long stretches "
            f"of genes are raised or lowered together ({places}). Markers cannot tell a tumour from healthy cells. "
            "The copy-number check can label them.",
        )

    lists = [genes for genes in sibling_groups(dataset, recipe)[None].lists if genes.listed]
    measured, listed = np.median([(len(genes.markers), genes.listed) for genes in lists] or [(0, 0)], axis=0)
    if measured < min(LEAST_MEASURED_MARKERS, listed / 2):
        yield Diagnostic(
            "few_measured",
            f"Few markers are measured: a typical type rests on {measured:.0f} of its {listed:.0f} genes. "
            "Open a file with all genes if there is one, or add genes that this file has.",
        )

    untyped = (counts["unknown"] + counts["uncertain"]) / kept
    if untyped > MOST_WITHOUT_TYPE and not unfiltered:
        yield Diagnostic(
            "misfit",
            f"The panel may not fit this tissue: {untyped:.0%} of the cells have no type, and those that have one may "
            "only resemble it. Name the tissue, or add the types that are missing.",
        )
    elif (confidence := _first_level_confidence(annotation)) < LEAST_CONFIDENCE:
        yield Diagnostic(
            "weak",
            f"The evidence is weak throughout: about {1 - confidence:.0%} of the lineages are likely to be wrong. "
            "Check the tissue, and the marker lists.",
        )

    if apart := separation_by_sample(dataset, annotation):
        yield Diagnostic("split_by_sample", f"{apart.message} Align the samples, unless that is the biology.")


def _sign_of_empty_droplets(dataset: Dataset, annotation: Annotation, kept: int) -> str | None:
    nearly_empty = np.flatnonzero(dataset.genes_per_cell < NEARLY_EMPTY_GENES)
    empty = np.count_nonzero(annotation.codes[nearly_empty] != annotation.labels.index("filtered")) / kept
    if empty > MOST_NEARLY_EMPTY and dataset.matrix.shape[1] >= WHOLE_TRANSCRIPTOME_GENES:
        return f"{empty:.0%} of its barcodes have under {NEARLY_EMPTY_GENES} genes"
    if dataset.scale != "counts" or not MOST_NEARLY_EMPTY < annotation.counts["unknown"] / kept < 1:
        return None
    unknown = annotation.cells_of("unknown")
    others = dataset.totals[annotation.cells_under(None) & ~unknown]
    shallow = np.count_nonzero(dataset.totals[unknown] < np.median(others) / 3) / kept
    return f"{shallow:.0%} of its barcodes have no type and few counts" if shallow > MOST_NEARLY_EMPTY else None


def _first_level_confidence(annotation: Annotation) -> float:
    means, counts = annotation.type_confidence, annotation.subtree_counts
    lineages = [name for name in annotation.groups[None].types if name in means]
    return float(np.average([means[n] for n in lineages], weights=[counts[n] for n in lineages])) if lineages else 1
