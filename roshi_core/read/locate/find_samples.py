"""From the paths that the user gave to the samples in them: through folders, archives and loose 10x files."""

import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from roshi_core.model.dataset import Source
from roshi_core.model.settings import ReadOptions
from roshi_core.read.locate import triplets
from roshi_core.read.locate.archives import Unpacker
from roshi_core.read.locate.copies import SampleCells
from roshi_core.read.locate.pipelines import (
    EXTENSIONS,
    data_files,
    format_rank,
    is_from_pipeline,
    preference,
    sample_words,
)
from roshi_core.read.matrix.cell_facts import places_file
from roshi_core.read.matrix.formats import format_of
from roshi_core.read.matrix.inventory import NoExpression, Sample, unique_names
from roshi_core.read.streams import head, is_compressed, reading_errors
from roshi_core.read.tables.small_tables import is_workbook
from roshi_core.support.errors import InputError
from roshi_core.support.progress import Progress, silent
from roshi_core.support.words import few

READABLE = ".h5ad, zarr, loom, 10x files, Seurat and SingleCellExperiment objects, and tables (CSV, TSV, xlsx)"
MAX_NESTING = 3
MAX_FOLDER_DEPTH = 8

_UNREADABLE = {
    rb"\x80[\x02-\x05]": "a Python pickle, which can run code when read",
    b"\xd0\xcf\x11\xe0": "an old Excel workbook (.xls)",
    b"%PDF": "a PDF",
    b"BAM\1": "a file of aligned reads (BAM)",
    b"\x0b\x0e\x0a": "an R object saved with qs, not saveRDS",
    rb"\x28\xb5\x2f\xfd": "compressed with zstd, not gzip",
    b"version https://git-lfs": "a Git LFS pointer to the data, not the data",
    rb"(?i)\s*<(!doctype|html|\?xml)": "a web page, perhaps from a failed download",
}
_USUAL_WORDS = re.compile(
    r"[_.-]?((sample_)?(filtered|raw)_(feature|gene)_(bc|cell)_matri(x|ces)(_h5)?|(count_|cell_feature_)?matrix"
    r"|exprMat_file|cell_by_gene)$"
    r"|^(outs|count|filtered|raw|hg\d\d.*|mm\d+|GRC[hm]\d\d|unpacked-.*|[0-9a-f]{16,}|DGE(_\w+)?|Gene(Full\w*)?|Solo\.out"
    r"|counts_(un)?filtered|cells_x_genes.*|quants_mat|alevin|af_quant|binned_outputs|segmented_outputs|square_\d+um)$"
)


@contextmanager
def samples_of(source: Source, progress: Progress = silent) -> Iterator[list[Sample]]:
    """What was unpacked is deleted at the end."""
    if not source.paths:
        raise InputError("No file was given.")
    with ExitStack() as stack:
        samples = _find(list(dict.fromkeys(source.paths)), source.options, Unpacker(stack, progress), "", 0)
        yield [replace(s, name=name) for s, name in zip(samples, unique_names(s.name for s in samples), strict=True)]


def _find(paths: list[Path], options: ReadOptions, unpacker: Unpacker, outer_name: str, nesting: int) -> list[Sample]:
    for path in paths:
        if not (path.is_file() or path.is_dir()):
            raise InputError(f"There is no file or folder “{path}”. Check the path.")
    # A file of names stands for its matrix.
    main = dict.fromkeys(triplets.matrix_of(path, paths) or path for path in paths)
    samples: list[Sample] = []
    for path in main:
        with reading_errors(path.name):
            name, kind, readable = _name(path, outer_name), _kind(path), path
            if kind in ("hdf5", "zip") and is_compressed(path):
                readable = unpacker.decompress(path)
            if kind == "zip" and is_workbook(readable):
                kind = "xlsx"
            if kind in ("zip", "tar"):
                if nesting == MAX_NESTING:
                    raise InputError(f"It is inside {MAX_NESTING} other archives. Unpack them first.")
                readable = unpacker.unzip(readable) if kind == "zip" else unpacker.untar(readable)
                kind = _kind(readable)
            if kind == "folder":
                samples += _in_folder(readable, options, unpacker, name, nesting + (readable != path))
            elif kind == "mtx":
                names = (triplets.names_file(path, "cells", paths), triplets.names_file(path, "genes", paths))
                samples.append(Sample(name, path, kind, path.name, names))
            else:
                samples.append(Sample(name, readable, kind, path.name))
    return samples


def _in_folder(folder: Path, options: ReadOptions, unpacker: Unpacker, name: str, nesting: int) -> list[Sample]:
    files = _walk(folder)
    paths = {file.relative_to(folder).as_posix(): file for file in files}
    paths = {path.removesuffix(".zarr") + ".zarr" if file.is_dir() else path: file for path, file in paths.items()}
    chosen, left_out = data_files(paths, options.variant)
    found = {sample: path for path in chosen for sample in _find([paths[path]], options, unpacker, name, nesting)}
    samples, reasons = _distinct(found, options) if len(chosen) > 1 else (list(found), [])
    if not samples:
        raise InputError(f"It holds no expression data. Roshi reads {READABLE}.")
    opened = few((found[sample] for sample in samples), 4)
    if len({"hdf5" if sample.kind == "mtx" else sample.kind for sample in samples}) > 1:
        raise InputError(
            f"It holds {len(samples):,} data files that do not look like the samples of one study ({opened}). "
            "Give the ones that you mean."
        )
    notes = [f"Roshi opened {opened}, and left out: {', '.join(reasons + left_out)}."] if reasons or left_out else []
    repeated = len({sample.name for sample in samples}) < len(samples)
    return [
        replace(
            sample,
            name=name if len(samples) == 1 else (repeated and sample_words(found[sample])) or sample.name,
            places_file=sample.places_file or places_file(sample.path, files),
            notes=(*sample.notes, *notes),
        )
        for sample in samples
    ]


def _distinct(paths: dict[Sample, str], options: ReadOptions) -> tuple[list[Sample], list[str]]:
    """The samples that hold each cell once, and the path of each other one with the reason why it is left out."""
    candidates, reasons = [], []
    for sample, path in paths.items():
        try:
            candidates.append(_cells(sample, options))
        except NoExpression:
            reasons.append(f"{path} (no gene expression)")
        except InputError as error:
            if is_from_pipeline(path) or not any(map(is_from_pipeline, paths.values())):
                raise
            reasons.append(f"{path} ({error})")  # An analysis that was saved beside a pipeline's matrix.

    def rank(cells: SampleCells) -> tuple[object, ...]:
        path = paths[cells.sample]
        return preference(path), -len(cells.barcodes), format_rank(path), len(path)

    kept: list[SampleCells] = []
    for cells in sorted(candidates, key=rank):
        if original := next(filter(cells.repeats, kept), None):
            reasons.append(f"{paths[cells.sample]} (the same cells as in {paths[original.sample]})")
        else:
            kept.append(cells)
    return [cells.sample for cells in candidates if cells in kept], reasons


def _cells(sample: Sample, options: ReadOptions) -> SampleCells:
    """A copy in another format need not have a matrix of the name that the user chose."""
    with suppress(InputError):
        if options.matrix is not None:
            return SampleCells(sample, options)
    return SampleCells(sample, options.replace(matrix=None))


def _kind(path: Path) -> str:
    if path.is_dir():
        return "zarr" if _is_zarr(path) else "folder"
    start = head(path)
    if not start.strip():
        raise InputError("The file is empty. Download or copy it again.")
    if start.startswith((b"PK\3\4", b"PK\5\6")):
        return "zip"
    if start[257:262] == b"ustar":
        return "tar"
    what = next((what for magic, what in _UNREADABLE.items() if re.match(magic, start)), None)
    if what is None and (kind := format_of(start)):
        return kind
    raise InputError(f"It is {what or 'in no format that Roshi knows, or damaged'}. Roshi reads {READABLE}.")


def _is_zarr(folder: Path) -> bool:
    return (folder / ".zgroup").is_file() or (folder / "zarr.json").is_file()


def _name(path: Path, outer_name: str) -> str:
    """The first name on the way up that is not one of those that every sample of a pipeline has."""
    for step in (path, *path.absolute().parents[:5]):
        if name := _USUAL_WORDS.sub("", EXTENSIONS.sub("", step.name)):
            return name
        if re.match(r"unpacked-|[0-9a-f]{16}", step.name):
            break
    return outer_name or "10x data"


def _walk(folder: Path, depth: int = 0) -> list[Path]:
    found = []
    for entry in sorted(folder.iterdir()):
        if entry.name.startswith((".", "__MACOSX", "~$")):
            continue
        if entry.is_file() or _is_zarr(entry):
            found.append(entry)
        elif entry.is_dir() and depth < MAX_FOLDER_DEPTH:
            found += _walk(entry, depth + 1)
    return found
