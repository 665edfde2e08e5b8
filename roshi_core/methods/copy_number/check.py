"""Run the copy-number check on a dataset, sample by sample."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from roshi_core.knowledge.genes.positions import require_positions
from roshi_core.methods.copy_number.changes import Change, ChangeFinder
from roshi_core.methods.copy_number.genome import WINDOW, Genome, of_other_genome, place_genes
from roshi_core.methods.copy_number.lineages import MIN_NORMAL_CELLS, normal_lineages
from roshi_core.methods.copy_number.normal_cells import NormalCells, WhichAreNormal
from roshi_core.methods.copy_number.shared_changes import call_sample
from roshi_core.methods.copy_number.ward import group_means
from roshi_core.methods.copy_number.ward_rule import ward_call
from roshi_core.model.annotation import Annotation
from roshi_core.model.colours import STATUS_COLOURS
from roshi_core.model.dataset import Dataset
from roshi_core.model.layers import kept_cells
from roshi_core.model.result import RELIED_ON, Origin, Result
from roshi_core.model.settings import Filters
from roshi_core.support.errors import InputError
from roshi_core.support.progress import Progress, silent
from roshi_core.support.sampling import some
from roshi_core.support.threads import each_in_parallel
from roshi_core.support.words import few

Rule = Literal["shared", "paper"]
CALL_COLOURS = {"cnv": "#d55e00", "no_cnv": "#56b4e9", "filtered": STATUS_COLOURS["filtered"]}
PAPER_MIN_MEAN_COUNT = 0.1
MAX_SAMPLES = 500
MIN_NORMAL_IN_SAMPLE = 20
EVIDENCE_TO_ASK = 35.0
"""A few dozen healthy cells of two lineages can differ by a little over what a call needs. Then both stay normal."""
CLONE_CELLS_DESCRIBED = 500
MAX_NORMAL_CELLS = 1000
"""More than this add nothing to the means, so a sample of them is used."""


@dataclass(frozen=True, eq=False)
class CopyNumber:
    table: pd.DataFrame
    """A row per cell: `cnv_score`, `cnv_status` and `cnv_clone`."""
    profiles: np.ndarray
    """Cells by windows, as float16. Zero for a cell that is filtered or empty."""
    windows: pd.DataFrame
    """A row per window: its `chromosome` and the `position` of its middle gene."""
    clones: pd.DataFrame
    """A row per change of a clone: `clone`, `sample`, `chromosome`, `start`, `end`, `shift` and `evidence`."""
    normal: np.ndarray
    """True for each cell that was given as normal."""
    notes: tuple[str, ...]
    """What the user should know about this run, in plain text."""
    methods: str

    @classmethod
    def of(cls, result: Result) -> CopyNumber | None:
        """None for a result that release 0.1.0 saved, which has only the calls."""
        if not (arrays := result.arrays):
            return None
        windows, clones = (pd.DataFrame(result.details[name]) for name in ("windows", "clones"))
        notes, methods = tuple(result.details["notes"]), result.origin.methods
        return cls(result.table, arrays["profiles"], windows, clones, arrays["normal"], notes, methods)

    def result(self, annotation: Annotation, normal_types: Sequence[str], /, **options: object) -> Result:
        """`normal_types` are empty if the normal cells were not chosen by their labels."""
        types = f" The normal cells were those labelled {', '.join(normal_types)}." if normal_types else ""
        origin = Origin(
            methods=self.methods + types, options=options, filters=annotation.recipe.filters, types=tuple(normal_types)
        )
        arrays = {"profiles": self.profiles, "normal": self.normal, RELIED_ON: annotation.cells_of(*normal_types)}
        details = {"windows": self.windows.to_dict("list"), "clones": self.clones.to_dict("list"), "notes": self.notes}
        return Result(self.table, origin, arrays, details)


def paper_filters(dataset: Dataset) -> Filters:
    """The paper's limits on cells, as far as they have a meaning for this kind of values."""
    return Filters(
        min_genes=700,
        min_counts=1500 if dataset.scale == "counts" else None,
        max_mitochondrial_share=0.35,
    )


def check_copy_number(
    dataset: Dataset,
    normal: NormalCells,
    *,
    samples: pd.Series | None = None,
    rule: Rule = "shared",
    malignant: np.ndarray | None = None,
    use_paper_filters: bool = False,
    kept: np.ndarray | None = None,
    progress: Progress = silent,
) -> CopyNumber:
    """Score and call every cell. `malignant` is true for the cells of types that may be malignant."""
    require_positions(dataset.genes)
    kept = np.ones(dataset.n_cells, bool) if kept is None else kept
    kept = kept & kept_cells(dataset, paper_filters(dataset)) if use_paper_filters else kept
    foreign = of_other_genome(dataset)
    kept, about_genomes = kept & ~foreign, _about_genomes(dataset, int(foreign.sum()))
    usable = kept & (dataset.genes_per_cell > 0)
    is_normal = usable & normal.mask
    if is_normal.sum() < MIN_NORMAL_CELLS:
        remedy = about_genomes or (
            "Choose more types as normal, use a panel that has the immune and endothelial cells of this tissue, or "
            "give a column of normal cells."
        )
        raise InputError(
            f"The copy-number check needs at least {MIN_NORMAL_CELLS} normal cells to compare with, and has "
            f"{is_normal.sum()}{'' if (kept | foreign).all() else ' that pass the filters'}. {remedy}"
        )
    if rule == "paper" and (malignant is None or not malignant.any()):
        raise InputError(
            "The paper's rule needs cells of a type marked “may be malignant”, and there are none. "
            "Use the tumor panel, mark a type, or use the default rule."
        )
    cells_of_sample, n_usable = _samples(samples, usable), usable.sum()
    progress(0, "Placing genes on the chromosomes")
    min_mean = PAPER_MIN_MEAN_COUNT if use_paper_filters and dataset.scale == "counts" else None
    genome = place_genes(dataset, np.flatnonzero(usable), min_mean)
    places, finder = genome.windows, ChangeFinder(genome.genes)
    from_all_samples = _some_of_each_kind(np.flatnonzero(is_normal), normal)

    profiles = np.zeros((dataset.n_cells, len(places)), np.float16)
    scores = np.where(kept, 0, np.nan).astype(np.float32)
    called, clone_of_cell = np.zeros(dataset.n_cells, bool), np.full(dataset.n_cells, -1)
    enough = min(MIN_NORMAL_IN_SAMPLE, is_normal.sum())
    borrowing = [sample for sample, cells in cells_of_sample.items() if is_normal[cells].sum() < enough]
    done, disputed = dict.fromkeys(cells_of_sample, 0.0), set()

    def check(sample: str) -> list[tuple[np.ndarray, tuple[Change, ...]]]:
        """Fills in its cells' results, and returns its clones' cells and changes, the largest first."""

        def report(share: float, step: str) -> None:
            done[sample] = share * len(cells)
            progress(sum(done.values()) / n_usable, step)

        cells = cells_of_sample[sample]
        reference = from_all_samples if sample in borrowing else _some_of_each_kind(cells[is_normal[cells]], normal)
        if rule == "paper" and malignant is not None:
            types = normal.groups.codes[reference]  # As in the paper, each is one of infercnvpy's reference categories.
            means = group_means(types == np.unique(types)[:, None], genome.expression(reference))
            profiles[cells] = found = genome.profiles(cells, means, report)
            scores[cells], called[cells] = ward_call(found, malignant[cells])
            return []
        report(0, "Describing the normal cells")
        lineages = normal_lineages(genome, finder, reference, normal)
        if len(lineages.disputed) and len(wider := np.union1d(reference, from_all_samples)) > len(reference):
            lineages = normal_lineages(genome, finder, wider, normal)  # Other samples may settle it.
        if len(lineages.disputed):
            rest = np.setdiff1d(lineages.trusted, lineages.disputed)
            question = WhichAreNormal(normal, lineages.disputed, rest, None if samples is None else sample)
            can_answer = not normal.known or set(question.sides[0]).isdisjoint(question.sides[1])
            if can_answer and lineages.evidence > EVIDENCE_TO_ASK:
                raise question
            disputed.add(sample)
        profiles[cells], scores[cells], numbers = call_sample(genome, finder, cells, lineages, report)
        called[cells], clones = numbers > 0, []
        for number in pd.Series(numbers[numbers > 0]).value_counts().index:
            members = cells[numbers == number]
            mean = genome.expression(some(members, CLONE_CELLS_DESCRIBED)).mean(axis=0, keepdims=True)
            clones.append((members, finder.find(mean, lineages.means)[0]))
        return clones

    names: list[str] = []
    changes = []
    for sample, clones in zip(cells_of_sample, each_in_parallel(check, list(cells_of_sample)), strict=True):
        for members, clone_changes in clones:
            clone_of_cell[members] = len(names)
            names.append(f"Clone {len(names) + 1}")
            changes += [(names[-1], sample, *_in_bases(genome, change)) for change in clone_changes]
    if rule == "shared" and not normal.known:
        _require_support(normal, usable & ~called, called, malignant)

    table = pd.DataFrame(
        {
            "cnv_score": scores,
            "cnv_status": pd.Categorical.from_codes(np.select([called, kept], [0, 1], 2), list(CALL_COLOURS)),
            "cnv_clone": pd.Categorical.from_codes(clone_of_cell, pd.Index(names, dtype=object)),
        }
    )
    return CopyNumber(
        table,
        profiles,
        places.assign(position=genome.genes["start"].to_numpy()[places["gene"]]).drop(columns="gene"),
        pd.DataFrame(changes, columns=["clone", "sample", "chromosome", "start", "end", "shift", "evidence"]),
        is_normal,
        (about_genomes,) * bool(about_genomes) + _notes(borrowing, int((called & is_normal).sum()), bool(disputed)),
        _methods(rule, int(is_normal.sum()), len(cells_of_sample), len(borrowing), use_paper_filters),
    )


def _some_of_each_kind(cells: np.ndarray, normal: NormalCells) -> np.ndarray:
    """A sample in which a tumour that is most of the cells cannot crowd out the few that would show it up."""
    if len(cells) <= MAX_NORMAL_CELLS:
        return cells
    by_kind = [cells[normal.kinds[cells] == kind] for kind in np.unique(normal.kinds[cells])]
    return np.sort(np.concatenate([some(members, MAX_NORMAL_CELLS // len(by_kind)) for members in by_kind]))


def _require_support(
    normal: NormalCells, uncalled: np.ndarray, called: np.ndarray, malignant: np.ndarray | None
) -> None:
    """Ask if one lineage was assumed normal and all other cells differ from it, unless those are suspected anyway."""
    cells_by_kind = np.unique(normal.kinds[uncalled], return_counts=True)[1]
    is_alone = cells_by_kind.sum() - cells_by_kind.max(initial=0) < MIN_NORMAL_CELLS
    if is_alone and called.any() and (malignant is None or malignant[called].mean() < 0.5):
        raise WhichAreNormal(normal, np.flatnonzero(uncalled), np.flatnonzero(called))


def _samples(samples: pd.Series | None, usable: np.ndarray) -> dict[str, np.ndarray]:
    cells = np.flatnonzero(usable)
    if samples is None:
        return {"all cells": cells}
    codes, names = pd.factorize(samples.iloc[cells], use_na_sentinel=False)
    if len(names) > min(MAX_SAMPLES, len(cells) / 5):
        raise InputError(
            f"The column “{samples.name}” has {len(names):,} different values for {len(cells):,} cells, too many to "
            "be samples. Choose a column that names samples or patients."
        )
    return {str(name): cells[codes == code] for code, name in enumerate(names)}


def _in_bases(genome: Genome, change: Change) -> tuple[int, int, int, float, float]:
    start, end = genome.genes["start"][change.first_gene], genome.genes["end"][change.last_gene]
    return change.chromosome, start, end, change.shift, change.evidence


def _about_genomes(dataset: Dataset, left_out: int) -> str:
    species, other = ("human", "mouse") if dataset.genes.species == "human" else ("mouse", "human")
    return bool(left_out) * (
        f"Only {species} cells are checked, against normal {species} cells: another species has other chromosomes. "
        f"The {left_out:,} {other} cells count as filtered. To check those, open the data with the species {other}."
    )


def _notes(borrowing: list[str], normal_called: int, disputed: bool) -> tuple[str, ...]:
    notes = []
    if borrowing:
        named = few((f"“{sample}”" for sample in borrowing), 5)
        notes.append(f"With under {MIN_NORMAL_IN_SAMPLE} of their own, these samples used all normal cells: {named}.")
    if normal_called:
        notes.append(f"CNV was found in {normal_called:,} of the normal cells too.")
    if disputed:
        notes.append(
            "The normal cells differ among themselves by long changes, so some may be malignant, as in a lymphoma, "
            "and hide a tumour. Run the check again with only cells that you know to be normal."
        )
    return tuple(notes)


def _methods(rule: Rule, normal_cells: int, samples: int, borrowing: int, filtered: bool) -> str:
    calls = {
        "shared": "if they carried gains or losses of at least 24 Mb that a group of cells shared",
        "paper": "by the Ward-tree rule of Prummer et al. (2023)",
    }
    return (
        f"Copy-number profiles were inferred as in inferCNV, over windows of {WINDOW} genes, against {normal_cells:,} "
        f"normal cells{f', separately in {samples} samples' * (samples > 1)}"
        f"{', after the quality filters of Prummer et al. (2023)' * filtered}. Cells were called CNV {calls[rule]}."
        + f" Samples with too few normal cells ({borrowing}) were compared with those of all samples."
        * bool(borrowing)
    )
