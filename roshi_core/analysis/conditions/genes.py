"""Which genes differ between conditions within each type, from each sample's sum of counts (pseudobulk)."""

import hashlib
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.stats import false_discovery_control

from roshi_core.analysis.conditions.study import MIN_SAMPLES, Study, compared
from roshi_core.model.annotation import STATUS_LABELS
from roshi_core.model.dataset import Dataset
from roshi_core.statistics.moderated_t import moderated_t
from roshi_core.statistics.voom import log_per_million, tmm_depths, voom
from roshi_core.support.errors import InputError
from roshi_core.support.progress import Progress, silent

MIN_COUNT = 3
MANY_SAMPLES = 10
"""A gene is tested if it has `MIN_COUNT` in as many samples as the smaller condition has, or in this many. It
must be common enough there to have that count also in a typical sample of the condition with fewer counts."""
MIN_GENES = 20
"""Fewer give neither the samples' depths nor a trend of variances."""
COLUMNS = (
    "type", "gene", "reference", "condition", "samples_reference", "samples_condition", "cpm_reference",
    "cpm_condition", "log2_fold_change", "p",
)  # fmt: skip
NO_COUNTS = (
    "The test of genes needs raw counts, because it models their sampling noise, and this matrix is normalised. "
    "Open a matrix of counts."
)


@dataclass(frozen=True, eq=False)
class GeneChanges:
    study: Study
    table: pd.DataFrame
    """A row per tested type and gene, each type's smallest p first: `COLUMNS` and `adjusted_p`. The index is the
    gene's column in the matrix. The counts per million are the model's, so their ratio is the fold change."""
    untested: dict[str, str]
    """The other types, each with the reason."""

    def with_untested(self) -> pd.DataFrame:
        """The table, and a row for each other type with its reason in `untested`."""
        others = {"type": list(self.untested), "reference": self.study.reference, "condition": self.study.case}
        parts = self.table.assign(untested=""), pd.DataFrame({**others, "untested": list(self.untested.values())})
        table = pd.concat([part for part in parts if len(part)] or parts, ignore_index=True)
        return table.reindex(columns=parts[0].columns).astype(
            {"samples_reference": "Int64", "samples_condition": "Int64"}
        )


def samples_tested(genes: pd.DataFrame) -> str:
    """In words, for one type's rows: only samples with enough of its cells take part."""
    first = genes.iloc[0]
    return " and ".join(f"{first[f'samples_{side}']} {first[side]}" for side in ("condition", "reference")) + " samples"


def genes_problem(dataset: Dataset, study: Study) -> str | None:
    """Why no test of genes is valid."""
    return study.problem or (None if dataset.scale == "counts" else NO_COUNTS)


def compared_types(study: Study) -> list[str]:
    """Cells without a type are a mixture, whose genes would follow its make-up."""
    return [name for name in study.types.categories if name not in STATUS_LABELS]


def compare_genes(dataset: Dataset, study: Study, progress: Progress = silent) -> GeneChanges:
    """`adjusted_p` is the larger of two Benjamini-Hochberg values: within the type, and over all types and genes."""
    if problem := genes_problem(dataset, study):
        raise InputError(problem)
    names, tables, untested = compared_types(study), [], {}
    for done, name in enumerate(names):
        progress(done / len(names), f"Testing the genes of {name} ({done + 1} of {len(names)})")
        try:
            tables.append(_named(dataset, study, name, _test_type(dataset, study, name)[0]))
        except InputError as error:
            untested[name] = str(error)
    table = pd.concat(tables) if tables else pd.DataFrame(columns=COLUMNS).astype({"p": float})
    within = table.groupby("type", sort=False)["p"].transform(false_discovery_control).to_numpy(float)
    adjusted = np.maximum(within, false_discovery_control(table["p"]))
    return GeneChanges(study, table.assign(adjusted_p=adjusted), untested)


def describe_genes(dataset: Dataset, study: Study, name: str) -> pd.DataFrame:
    """What can be said of one type without a test: `COLUMNS` but for `p`, the clearest change first.

    The counts per million are the means of each condition's samples. A gene that one condition lacks has no ratio.
    """
    cpm, is_case = pd.DataFrame(_per_million(_sums(dataset, study, name))), _is_case(study, name)
    means = pd.DataFrame({"cpm_reference": cpm[~is_case].mean(), "cpm_condition": cpm[is_case].mean()}).dropna()
    means = means[means.max(axis=1) > 0]

    def change(levels: pd.DataFrame) -> pd.Series:
        return np.log2(levels["cpm_condition"] / levels["cpm_reference"])

    floor = 100  # Per million: keeps genes that a few cells hold from leading the list.
    order = change(means + floor).abs().sort_values(ascending=False, kind="stable").index
    return _named(dataset, study, name, means.assign(log2_fold_change=change(means[means > 0])).loc[order])


def gene_by_sample(dataset: Dataset, study: Study, name: str, column: int, *, as_tested: bool) -> pd.DataFrame:
    """A row per sample with enough cells of the type: `sample`, `condition`, `cells` and the gene's `cpm`.

    `as_tested` gives the values whose logarithms the test took, and otherwise they are those of `describe_genes`.
    """
    rows, sums = _samples_with(study, name), _sums(dataset, study, name)
    if as_tested:
        cpm = 2 ** log_per_million(sums[:, [column]], _test_type(dataset, study, name)[1])[:, 0]
    else:
        cpm = _per_million(sums)[:, column]
    return study.samples.iloc[rows].assign(cells=study.counts[name].to_numpy()[rows], cpm=cpm)


def _test_type(dataset: Dataset, study: Study, name: str) -> tuple[pd.DataFrame, np.ndarray]:
    """The last four of `COLUMNS` by the gene's column, the smallest p first; and the depths of the samples."""
    is_case = _is_case(study, name)
    if min(sizes := (np.sum(~is_case), np.sum(is_case))) < MIN_SAMPLES:
        raise InputError(
            f"Too few samples have {study.comparison.min_cells:,} of its cells: {sizes[0]} of “{study.reference}” and "
            f"{sizes[1]} of “{study.case}”, where each needs {MIN_SAMPLES}."
        )
    design = study.model(_samples_with(study, name))
    # By content, so that figures and the report reuse it, and an edit costs only the types whose cells it changed.
    key = ("gene test", _digest(*_cells_and_samples(study, name), design))
    return dataset.cache.get(key, lambda: _test_sums(_sums(dataset, study, name), design))


def _test_sums(sums: np.ndarray, design: np.ndarray) -> tuple[pd.DataFrame, np.ndarray]:
    totals, is_case = sums.sum(axis=1, dtype=float), design[:, -1] == 1
    # Where hardly a count is expected, the added half would make a gene seem higher in the condition with fewer cells.
    shallow = max(min(np.median(totals[is_case]), np.median(totals[~is_case])), 1)
    has_enough = sums >= MIN_COUNT * np.maximum(totals / shallow, 1)[:, None]
    columns = np.flatnonzero(has_enough.sum(axis=0) >= min(is_case.sum(), np.sum(~is_case), MANY_SAMPLES))
    counts = sums[:, columns].astype(float)
    if len(columns) < MIN_GENES or not counts.any(axis=1).all():
        raise InputError(f"Its samples share fewer than {MIN_GENES} genes with enough counts.")
    depths = tmm_depths(counts, totals)
    fit = voom(counts, depths, design)
    level, change = design[:, :-1].mean(axis=0) @ fit.coefficients[:-1], fit.coefficients[-1]
    genes = {"cpm_reference": 2**level, "cpm_condition": 2 ** (level + change), "log2_fold_change": change}
    table = pd.DataFrame(genes | {"p": moderated_t(fit, robust=True)[1]}, columns)
    return table.sort_values("p", kind="stable"), depths


def _samples_with(study: Study, name: str) -> np.ndarray:
    """The rows of the samples that have enough cells of the type."""
    return np.flatnonzero(study.counts[name] >= study.comparison.min_cells)


def _is_case(study: Study, name: str) -> np.ndarray:
    return (study.samples["condition"] == study.case).to_numpy()[_samples_with(study, name)]


def _cells_and_samples(study: Study, name: str) -> tuple[np.ndarray, np.ndarray]:
    """The type's cells in the samples that have enough of them, and for each cell its sample's place among those."""
    cells = np.flatnonzero(study.types == name)
    samples = pd.Index(_samples_with(study, name)).get_indexer(study.sample_of_cell[cells])
    return cells[samples >= 0], samples[samples >= 0]


def _sums(dataset: Dataset, study: Study, name: str) -> np.ndarray:
    """The samples that have enough cells of the type, by genes: the sum of those cells."""
    cells, samples = _cells_and_samples(study, name)

    def add() -> np.ndarray:
        sums = np.zeros((len(_samples_with(study, name)), dataset.matrix.shape[1]), np.float32)
        for sample in range(len(sums)):
            sums[sample] = dataset.matrix.gene_sums(cells[samples == sample])[:, 0]
        # A gene that one of the samples did not measure is no zero there, so it is left out of all.
        return sums * (dataset.coverage.cells_measuring(cells) == len(cells))

    return dataset.recent.get(("pseudobulk", _digest(cells, samples)), add)


def _digest(*arrays: np.ndarray) -> str:
    return hashlib.sha256(b"".join(array.tobytes() for array in arrays)).hexdigest()


def _named(dataset: Dataset, study: Study, name: str, genes: pd.DataFrame) -> pd.DataFrame:
    """`genes`, whose index is their columns in the matrix, after the first of `COLUMNS`."""
    is_case, symbols = _is_case(study, name), dataset.genes.symbols[genes.index]
    values = (name, symbols, study.reference, study.case, np.sum(~is_case), np.sum(is_case))
    return pd.DataFrame(dict(zip(COLUMNS, values, strict=False)), genes.index).join(genes)


def _per_million(sums: np.ndarray) -> np.ndarray:
    totals = sums.sum(axis=1, keepdims=True, dtype=float)
    return sums * (1e6 / np.where(totals > 0, totals, 1))


def genes_methods(*studies: Study) -> str:
    return (
        f"Counts were summed by type in each sample with at least {studies[0].comparison.min_cells:,} cells of it, and "
        f"compared {compared(studies, 'up to ')} by Roshi's implementation of limma-voom (Law et al. 2014), with TMM "
        "normalisation (Robinson and Oshlack 2010) and robust moderation (Phipson et al. 2016). Each p was adjusted "
        "(Benjamini and Hochberg 1995) within its type and over all types, and the larger value is given."
    )
