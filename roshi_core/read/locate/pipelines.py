"""Which files of a folder to open. A pipeline writes the same cells many times: raw and filtered, in several formats,
counted in several ways, and for each sample as well as for all.

Only the whole names that pipelines give their files decide anything here, never a word that a user may have chosen.
All other files are told apart by their content, in `copies`.
"""

import re
from contextlib import suppress
from pathlib import Path

from roshi_core.read.matrix.inventory import ChoiceNeeded
from roshi_core.read.streams import head, reading_errors
from roshi_core.support.errors import InputError

MAX_SAMPLES = 500
FEWEST_NUMBERS = 25
"""In a row of a table that is named as a matrix when it is left out."""

_PACKED = r"(\.(gz|bz2|xz))*$"
_TYPES = (r"h5|h5ad|h5mu|zarr|mtx|loom|rds|rda|rdata|h5seurat", r"zip|tar|tgz", r"csv|tsv|txt|xlsx")
"""The quickest to read first. Archives and tables count only where there is nothing better."""
EXTENSIONS = re.compile(rf"(\.({'|'.join(_TYPES)}|gz|bz2|xz))+$", re.IGNORECASE)
_NOT_EXPRESSION = re.compile(
    r"(^|/)(SC|SPATIAL)_\w+_CS/|(^|/)(SJ|Velocyto)/(raw|filtered)/|(^|/)(RNAvelocity|splice)_matrix/|(^|/)UniqueAndMult-"
    r"|_(probe|peak|tf)_bc_matrix|(molecule_info|feature_slice|feature_linkage_matrix)\.h5$"
)
_TABLES_ABOUT_CELLS = re.compile(
    r"(^|/)analysis/|(readme|filelist|metrics|meta.?data|annotation|summary|tissue_positions)[^/]*$", re.IGNORECASE
)
_EXPRESSION_TABLES = re.compile(r"cell_by_gene|exprMat_file|MolsPerCell|(?<![a-z])dge\.", re.IGNORECASE)

_COVERING = (
    (r"(.*/)?mtx_conversions/combined_", r"(?!.*mtx_conversions/combined_)"),  # nf-core
    (r"(.*/)?all-(sample|well)/", r"(?!all-(sample|well)/)[^/]+/DGE_"),  # Parse
    (r"(.*/)?per_sample_outs/", r"(multi/count/)?(raw|filtered)_feature_bc_matrix"),  # Cell Ranger multi
    (r"(.*/)?Combined_.*MolsPerCell", r"(?!Combined_).*MolsPerCell"),  # BD Rhapsody
)
"""A path that holds all cells, and the paths that it makes needless, both from the first's group on."""

_CHOICE = re.compile(r"(?<![a-z])(square_\d+um|segmented_outputs|sensitivity_\d|bin\d+|cellbin|FPR_[\d.]*\d)", re.I)
_PIPELINE_NAMES = re.compile(
    r"(filtered|raw)_gene_bc_matrices/[^/]+/matrix$"  # Cell Ranger 2, with a folder for the genome
    r"|((sample_)?(filtered|raw)_(feature|gene)_(bc|cell)_matri(x|ces)(_h5)?|cell_feature_matrix)(/matrix)?$"
    r"|Gene(Full\w*)?/(raw|filtered)/matrix$"  # STARsolo
    r"|DGE_(un)?filtered/\w+$"  # Parse
    r"|(counts_(un)?filtered/(cellranger/)?\w+|(counts_(un)?filtered/)?cells_x_genes(\.\w+)?)$"  # kallisto
    r"|[RD][SB]EC_MolsPerCell(_Unfiltered)?(_MEX)?(/matrix)?$"  # BD Rhapsody
    r"|(filter|raw)_matrix/matrix$"  # DNBelab
    r"|(?<![a-z])((un)?spliced(?=[^/]*$)|ambiguous$)|(?<![^/])(outs|count|binned_outputs)/"
)
"""What tells two of a pipeline's copies of one sample apart, and never two samples."""
_PREFERENCES = (
    r"^(?!.*(unfiltered|(?<![a-z])raw(?![a-z])))",
    r"(?<!un)filter",
    r"^(?!.*(cellbender|soupx|decont|correct))",
    r"(^|/)(sample_)?filtered_(feature|gene)_bc_matri",
    r"genefull|total|rsec",  # With introns, as Cell Ranger counts.
    r"^(?!.*(unspliced|nascent|ambiguous))",
    r"^(?!.*(spliced|mature|nucleus|\.cell\.))",
)


def is_from_pipeline(path: str) -> bool:
    return bool(_PIPELINE_NAMES.search(EXTENSIONS.sub("", path)))


def preference(path: str) -> list[bool]:
    """Among copies of the same cells, the one whose path sorts first by this is opened."""
    return [not re.search(pattern, path.lower()) for pattern in _PREFERENCES]


def format_rank(path: str) -> list[bool]:
    """The format that is quickest to read sorts first."""
    return [not re.search(rf"\.{extension}{_PACKED}", path.lower()) for extension in _TYPES[0].split("|")]


def data_files(files: dict[str, Path], variant: str | None) -> tuple[list[str], list[str]]:
    """Of files by their path within a folder: those that may be samples, and the matrices that are passed over."""
    paths = [path for path in files if not _NOT_EXPRESSION.search(path)]
    matrices, archives, tables = (
        [path for path in paths if re.search(rf"\.({extensions}){_PACKED}", path.lower())] for extensions in _TYPES
    )
    wide = [path for path in tables if "analysis/" not in path and _has_many_numbers(files[path])]
    tables = [path for path in tables if not _TABLES_ABOUT_CELLS.search(path)]
    found = matrices or list(filter(_EXPRESSION_TABLES.search, archives + tables)) or archives or tables
    found = found or (list(files) if len(files) == 1 else [])
    best: dict[str, str] = {}
    for path in sorted(_chosen(_uncovered(found), variant), key=lambda path: preference(path) + format_rank(path)):
        words = sample_words(path)
        # Two paths without a pipeline's name, such as a.h5 and a.h5ad, are left to their content.
        best.setdefault(words if is_from_pipeline(path) else f"/{path}", path)
    if len(best) > MAX_SAMPLES:
        raise InputError(
            f"It holds {len(best):,} data files, and Roshi opens up to {MAX_SAMPLES} samples from a folder. "
            "Open a part of them, or join them into one file."
        )
    return sorted(best.values()), sorted({*matrices, *archives, *wide} - {*best.values()})


def _has_many_numbers(table: Path) -> bool:
    """Whether a table looks like a matrix. One that cannot be read does not."""
    with suppress(InputError), reading_errors(table.name):
        return len(re.findall(rb"[\t,; ]\d", b"".join(head(table).split(b"\n", 3)[1:3]))) >= 2 * FEWEST_NUMBERS
    return False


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
        raise ChoiceNeeded(question, "variant", {_in_words(choice): choice for choice in offered})
    return [path for path in paths if len(offered) < 2 or variants.get(path, variant) == variant]


def _in_words(variant: str) -> str:
    if size := re.fullmatch(r"square_0*(\d+)um", variant):
        return f"Bins of {size[1]} µm"
    return "Segmented cells" if variant in ("segmented_outputs", "cellbin") else variant.replace("_", " ")


def sample_words(path: str) -> str:
    """What is left of a path without the names that a pipeline gives to every sample."""
    words = _PIPELINE_NAMES.sub("", _CHOICE.sub("", EXTENSIONS.sub("", path)))
    return " ".join(dict.fromkeys(filter(None, (step.strip("._- ") for step in words.split("/")))))
