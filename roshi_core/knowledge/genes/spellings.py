"""Genes as others write them: IFN-γ in a paper, FCGR3A/B on a probe, CD3D-NKG7+ in a phenotype, 2-Sep in Excel."""

import re
from unicodedata import normalize

from roshi_core.knowledge.genes.recognition import is_symbol
from roshi_core.knowledge.genes.reference import aliases, former_symbols

GREEK = str.maketrans("αβγδεζκλ", "abgdezkl")
_SPELT_OUT = re.compile(r"(?<=..)(?=alpha$|beta$|gamma$|delta$|epsilon$|zeta$)(.).*")
_STEMS = {3: ("MARCH", "MARC"), 4: ("APR",), 9: ("SEPT", "SEP"), 10: ("OCT",), 11: ("NOV",), 12: ("DEC",)}
_MONTHS = {"MAR": 3, "MRZ": 3, "MÄR": 3, "APR": 4, "SEP": 9, "OCT": 10, "OKT": 10, "NOV": 11, "DEC": 12, "DEZ": 12}
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})(?:T|CH|S)?\.?"
# R puts an X before a name that starts with a digit, and numbers its repeats.
_FORMS = (
    re.compile(rf"X?(?P<day>\d\d?)[-./ ]+{_MONTH}(?:[-./ ]\d+)?"),
    re.compile(rf"{_MONTH}[-./ ](?P<day>\d\d?)"),
    re.compile(r"\d{4}[-/](?P<month>\d\d?)[-/](?P<day>\d\d?)(?:[ T]00:00:00)?"),
    re.compile(r"(?P<month>\d\d?)/(?P<day>\d\d?)/\d{2,4}"),
    re.compile(r"(?P<day>\d\d?)[./](?P<month>\d\d?)[./]\d{2,4}"),
)
_ANY_FORM = re.compile("|".join(re.sub(r"\?P<\w+>", "?:", form.pattern) for form in _FORMS))


def as_symbol(name: str) -> str:
    """A protein's name in the spelling of gene symbols: IFN-γ and IFN-gamma become IFNG. CD3-1 is not CD31."""
    latin = _SPELT_OUT.sub(r"\1", normalize("NFKC", name).lower().translate(GREEK))
    return re.sub(r"(?<!\d)-|-(?!\d)", "", latin).upper()


def merged_genes(name: str) -> list[str]:
    """The genes of a name whose later parts replace the end of the first. One that is no symbol is empty text."""
    first, *endings = name.split("/")
    if not endings or not is_symbol(first):
        return []
    genes = [first]
    for ending in endings:
        # CXCL1/2 is CXCL2 and not CXCL12, while CCL3/L1 is CCL3L1.
        longest = first.rstrip("0123456789") if ending[:1].isdigit() else first
        whole = [ending] if len(ending) > 2 else []
        spellings = (*whole, *(longest[:length] + ending for length in range(len(longest), 1, -1)))
        genes.append(next((gene for gene in spellings if ending and is_symbol(gene)), ""))
    return genes


def run_on_genes(name: str) -> list[str]:
    """The names in a phenotype without spaces, whose hyphens are minus signs. HLA-DRA and NKX2-1 stay whole."""
    pieces = name.split("-")
    names: list[str] = []
    while pieces:
        size = next((size for size in (3, 2, 1) if _is_marker("-".join(pieces[:size]))), None)
        if size is None:
            return [name]
        names.append("-".join(pieces[:size]))
        del pieces[:size]
    return names


def _is_marker(name: str) -> bool:
    key = name.upper()
    is_alias = len(key) > 3 and any(map(str.isdigit, key)) and aliases(key)
    return bool(
        is_symbol(name)
        or is_alias
        or (not name.isascii() and is_symbol(as_symbol(name)))
        or re.fullmatch(r"CD\d+[A-Z]{0,2}|LIN|HLA-[A-Z]+", key)
    )


def genes_behind_date(name: str) -> tuple[str, ...]:
    """The current human symbols that an upper-case name may have been. Empty if it is no such date."""
    if not _ANY_FORM.fullmatch(name):
        return ()
    typed = [
        f"{stem}{int(date['day'])}"
        for date in filter(None, (form.fullmatch(name) for form in _FORMS))
        for stem in _STEMS.get(_MONTHS.get(date["month"]) or int(date["month"]), ())
    ]
    official = [symbol for symbol in typed if symbol in former_symbols()]
    return tuple(sorted({gene for symbol in official or typed for gene in aliases(symbol)}))
