"""Which files of a folder to open. A pipeline writes the same cells many times: raw and filtered, in several formats,
counted in several ways, and for each sample as well as for all."""

import re
from pathlib import Path

from roshi_core.read.matrix.inventory import ChoiceNeeded
from roshi_core.support.errors import InputError

MAX_SAMPLES = 500

_PACKED = r"(\.(gz|bz2|xz))*$"
_TYPES = (r"h5|h5ad|h5mu|zarr|mtx|loom|rds|rda|rdata|h5seurat", r"zip|tar|tgz", r"csv|tsv|txt|xlsx")
"""The quickest to read first. Archives and tables count only where there is nothing better."""
EXTENSIONS = re.compile(rf"(\.({'|'.join(_TYPES)}|gz|bz2|xz))+$", re.IGNORECASE)
_NOT_MATRICES = re.compile(
    r"(^|/)(SC|SPATIAL)_\w+_CS/|(^|/)(SJ|Velocyto)/|(molecule_info|analysis\.h5|(probe|peak|tf)_bc|feature_slice"
    r"|feature_linkage|posterior|uniqueandmult|unspliced|nascent|ambiguous|rnavelocity|splice_matrix)"
    r"|(readme|filelist|metrics|meta.?data|annotation|summary|tissue_positions)[^/]*$",
    re.IGNORECASE,
)
_EXPRESSION_TABLES = re.compile(r"cell_by_gene|exprMat_file|MolsPerCell|(?<![a-z])dge\.", re.IGNORECASE)

_COVERING = (
    (r"(.*/)?mtx_conversions/combined_", r"(?!.*mtx_conversions/combined_)"),  # nf-core
    (r"(.*/)?comb[^/]*/(.*/)?all-(sample|well)/", r"(?!comb).*/all-(sample|well)/|(?!comb).*/DGE_"),  # Parse
    (r"(.*/)?all-(sample|well)/", r"(?!all-(sample|well)/)[^/]+/DGE_"),
    (r"(.*/)?per_sample_outs/", r"(?!per_sample_outs/)"),  # Cell Ranger multi
    (
        r"(.*/)?(filtered_(feature|gene)_bc_matri|cell_feature_matrix)(x|ces|ces_h5|)(\.h5|/)",
        r"(?!.*(_bc_matri|cell_feature))",
    ),
    (r"(.*/)?Combined_.*MolsPerCell", r"(?!Combined_)"),  # BD Rhapsody
)
"""A path that holds all cells, and the paths that it makes needless, both from the first's group on."""

_CHOICE = re.compile(r"(?<![a-z])(square_\d+um|segmented_outputs|sensitivity_\d|bin\d+|cellbin|FPR_[\d.]*\d)", re.I)
_SAME_CELLS = re.compile(
    r"(?<![a-z0-9])(sample(?=_(raw|filtered))|(un)?filter(ed)?|raw|feature|genes?|bc|matri(x|ces)|h5|counts?|outs|mex"
    r"|cells?(?=_(feature|matrix|x_))|x(?=_genes)|(?<=genes\.)(total|mature|cell|nucleus)|spliced|dge|[rd][sb]ec"
    r"|genefull\w*|molspercell|moleculespermatchedbead|quants?(_mat)?|anndata|adata|seurat|scanpy|sce|cellranger"
    r"|binned_outputs|(?<=matrices/)[^/]+(?=/))(?![a-z0-9])",
    re.IGNORECASE,
)
"""Words that tell two copies of a sample apart, and not two samples."""
_PREFERENCES = (
    r"^(?!.*(unfiltered|(?<![a-z])raw(?![a-z])))",
    r"filter",
    r"genefull|total|rsec",  # With introns, as Cell Ranger counts.
    r"^(?!.*(spliced|mature|nucleus|\.cell\.))",
    *(rf"\.{extension}{_PACKED}" for extension in _TYPES[0].split("|")),
)


def data_files(files: list[Path], folder: Path, variant: str | None) -> tuple[dict[Path, str], str]:
    """One file per sample with the words that name that sample, and a note on what was passed over."""
    paths = {file.relative_to(folder).as_posix(): file for file in files}
    paths = {path.removesuffix(".zarr") + ".zarr" if file.is_dir() else path: file for path, file in paths.items()}
    found = _expression_files(list(paths)) or (list(paths) if len(paths) == 1 else [])
    wanted = _chosen(_uncovered(found), variant)
    best: dict[str, str] = {}
    for path in sorted(wanted, key=lambda path: [not re.search(own, path.lower()) for own in _PREFERENCES]):
        best.setdefault(_sample_of(path), path)
    kept = sorted(best.values())
    listed = ", ".join(kept[:4]) + " ..." * (len(kept) > 4)
    types = {re.sub(_PACKED, "", path.lower()).rpartition(".")[2].replace("mtx", "h5") for path in kept}
    if len(types) > 1 or len(kept) > MAX_SAMPLES:
        raise InputError(
            f"It holds {len(kept):,} data files that do not look like the samples of one study ({listed}). "
            "Give the ones that you mean."
        )
    note = f"Of the folder's {len(found)} data files, Roshi opened {listed}, so that no cell is there twice."
    return {paths[path]: _sample_of(path) for path in kept}, note if len(kept) < len(found) else ""


def _expression_files(paths: list[str]) -> list[str]:
    paths = [path for path in paths if not _NOT_MATRICES.search(path)]
    matrices, archives, tables = ([p for p in paths if re.search(rf"\.({own}){_PACKED}", p.lower())] for own in _TYPES)
    return matrices or list(filter(_EXPRESSION_TABLES.search, archives + tables)) or archives or tables


def _uncovered(paths: list[str]) -> list[str]:
    for whole, needless in _COVERING:
        for run in {found[1] or "" for path in paths if (found := re.match(whole, path))}:
            paths = [path for path in paths if not (path.startswith(run) and re.match(needless, path[len(run) :]))]
    return paths


def _chosen(paths: list[str], variant: str | None) -> list[str]:
    """Bin sizes and ways of calling cells give other cells, so only the user can choose."""
    variants = {path: found[1] for path in paths if (found := _CHOICE.search(path))}
    offered = sorted(set(variants.values()))
    if len(offered) > 1 and variant not in offered:
        question = f"The folder holds the same {'tissue' if 'um' in offered[-1] else 'sample'} in {len(offered)} ways."
        raise ChoiceNeeded(question, "variant", {_in_words(own): own for own in offered})
    return [path for path in paths if len(offered) < 2 or variants.get(path, variant) == variant]


def _in_words(variant: str) -> str:
    if size := re.fullmatch(r"square_0*(\d+)um", variant):
        return f"Bins of {size[1]} µm"
    return "Segmented cells" if variant in ("segmented_outputs", "cellbin") else variant.replace("_", " ")


def _sample_of(path: str) -> str:
    words = _SAME_CELLS.sub("", _CHOICE.sub("", EXTENSIONS.sub("", path)))
    return " ".join(dict.fromkeys(filter(None, (step.strip("._- ") for step in words.split("/")))))
