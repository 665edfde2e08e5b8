"""What each rule of the default method buys, and how its constants hold up: `python -m benchmarks.ablation`.

Every study is labelled with no option, once for each variant. A variant drops a rule or changes one constant.
"""

import warnings
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from functools import cache
from typing import Any
from unittest.mock import patch

import anndata as ad
import numpy as np
import pandas as pd
import scipy.sparse as sp

from benchmarks.labelled import PANELS, TISSUES, judged, label_classes, prepared, study, unlabelled
from roshi_core.analysis.choose_panel import fitted_panel
from roshi_core.methods.markers import evidence, gene_ranges, lists, pooling, strength
from roshi_core.methods.markers.engine import annotate_dataset
from roshi_core.model.annotation import Annotation
from roshi_core.model.dataset import Dataset
from roshi_core.model.recipe import Recipe

Change = tuple[Any, str, float]
DROPPED: dict[str, Change] = {
    "no pooling": (pooling, "ROUNDS", 0),
    "strangers as neighbours": (pooling, "STRANGER_WEIGHT", 1),
    "no background": (gene_ranges, "BACKGROUND", 0),
    "background of uniform genes too": (gene_ranges, "UNIFORM", 2),
    "faint genes in full": (gene_ranges, "FAINT", 0.01),
    "no prior genes": (evidence, "PRIOR_GENES", 0.01),
    "no negative markers": (evidence, "NEGATIVE_WEIGHT", 0),
    "no own share": (evidence, "OWN_SHARE", 0),
    "no stand-ins": (lists, "TESTABLE", 0),
}
CONSTANTS = [
    (strength, "POWER"),
    (pooling, "STRANGER_WEIGHT"),
    (gene_ranges, "BACKGROUND"),
    (gene_ranges, "UNIFORM"),
    (gene_ranges, "FAINT"),
    (evidence, "PRIOR_GENES"),
    (evidence, "NEGATIVE_WEIGHT"),
    (evidence, "OWN_SHARE"),
]
FACTOR, WRONG_COST = 1.5, 2
LEAST_CELLS, RARE_CELLS, RARE_TRIALS = 30, 4, 12


def labelled(dataset: Dataset) -> Annotation:
    return annotate_dataset(dataset, Recipe(panel=fitted_panel(dataset).panel))


def without(dataset: Dataset, annotation: Annotation, name: str) -> Annotation:
    return annotate_dataset(dataset, annotation.recipe.with_panel(annotation.recipe.panel.without(name)))


def figures(name: str) -> dict[str, float]:
    """`spared` is the share of a removed lineage's rightly labelled cells that avoid a wrong label."""
    dataset, truth = prepared(name)
    annotation = labelled(dataset := replace(dataset))
    verdicts, spared = judged(truth, label_classes(annotation)), []
    for lineage in annotation.recipe.panel.children(None):
        had = verdicts.index[verdicts["lineage"] & annotation.cells_of(lineage.name)[verdicts.index]]
        if len(had) >= LEAST_CELLS:
            after = label_classes(without(dataset, annotation, lineage.name))
            spared.append(1 - judged(truth[had], after[had])["wrong"].mean())
    return {**verdicts.mean(), "spared": np.mean(spared) if spared else np.nan}


@cache
def hard_cases() -> tuple[list[Dataset], Dataset, Dataset, np.ndarray]:
    """From PBMCs: a few B cells among T cells; cells after empty droplets; and the genes that vary most."""
    import scanpy as sc

    cells, truth = study("pbmc3k"), prepared("pbmc3k")[1]
    b_cells, t_cells = (np.flatnonzero(np.char.startswith(truth.astype(str), own)) for own in ("B", "T/CD4"))
    rare = [np.r_[b_cells[RARE_CELLS * n :][:RARE_CELLS], t_cells[20 * n :][:300]] for n in range(RARE_TRIALS)]
    shares = cells.X.sum(axis=0).A1.astype(float)
    empty = sp.csr_matrix(np.random.default_rng(0).multinomial(800, shares / shares.sum(), 1000), dtype=np.float32)
    variable = cells[:1000, cells.X[:1000].getnnz(axis=0) >= 3].copy()
    sc.pp.normalize_total(variable, target_sum=1e4)
    sc.pp.log1p(variable)
    sc.pp.highly_variable_genes(variable, n_top_genes=2000, subset=True)
    mixed = ad.AnnData(sp.vstack([empty, cells.X[:1000]], "csr"), var=cells.var)
    return [unlabelled(cells[own].copy()) for own in rare], unlabelled(mixed), unlabelled(variable), truth[:1000]


def hard_figures() -> dict[str, float]:
    rare, mixed, variable, truth = hard_cases()
    found = [np.char.startswith(label_classes(labelled(replace(own))).astype(str), "B")[:RARE_CELLS] for own in rare]
    absorbed = []
    for own in map(replace, rare):
        annotation = labelled(own)
        annotation = without(own, annotation, "B cell") if "B cell" in annotation.labels else annotation
        absorbed.append(annotation.cells_of("T cell")[:RARE_CELLS])
    return {
        "rare found": np.mean(found),
        "rare absorbed": np.mean(absorbed),
        "empty typed": np.mean(label_classes(labelled(replace(mixed)))[:1000] != ""),
        "variable genes wrong": judged(truth, label_classes(labelled(replace(variable))))["wrong"].mean(),
    }


def variants() -> Iterator[tuple[str, list[Change]]]:
    yield "as released", []
    yield from ((name, [change]) for name, change in DROPPED.items())
    for module, name in CONSTANTS:
        for value in (getattr(module, name) / FACTOR, getattr(module, name) * FACTOR):
            yield f"{name} = {value:.2g}", [(module, name, value)]


def main() -> None:
    neighbours, known = pooling.neighbours, {}

    def kept(dataset: Dataset, *settings: Any) -> np.ndarray:
        """No variant changes the neighbours, which would take most of the time."""
        if (key := dataset.fingerprint) not in known:
            known[key] = neighbours(dataset, *settings)
        return known[key]

    rows, hard = {}, {}
    for variant, changes in variants():
        with ExitStack() as stack:
            for change in [*changes, (pooling, "neighbours", kept)]:
                stack.enter_context(patch.object(*change))
            rows |= {(variant, name): figures(name) for name in (*TISSUES, *PANELS)}
            if variant in ("as released", *DROPPED):
                hard[variant] = hard_figures()
    table = pd.DataFrame(rows).T
    means = table.groupby(level=0, sort=False).mean()
    print(
        table.loc["as released"].round(2).to_string(), means.join(pd.DataFrame(hard).T).round(3).to_string(), sep="\n\n"
    )

    worth = (table["exact"] - WRONG_COST * table["wrong"]).unstack().drop(list(DROPPED))
    chosen = {name: worth.drop(columns=name).mean(axis=1).idxmax() for name in worth}
    held_out = pd.DataFrame({name: table.loc[variant, name] for name, variant in chosen.items()}).T
    print("\nEach study with the constants that are best for the others:", pd.Series(chosen).value_counts().to_dict())
    for group, names in (("twelve tissues", TISSUES), ("nine studies", list(PANELS))):
        print(
            group,
            held_out.loc[names].mean().round(3).to_dict(),
            "as released",
            table.loc["as released"].loc[names].mean().round(3).to_dict(),
        )


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    main()
