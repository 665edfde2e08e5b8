"""Gene names as people type and paste them."""

import re
from collections.abc import Iterable

from roshi_core.knowledge.genes.spellings import merged_genes, run_on_genes

_SIGNS = str.maketrans(dict.fromkeys("‐‑‒–—−⁻－↓", "-") | dict.fromkeys("⁺＋↑", "+") | {"，": ",", "、": ","})
_LOW = r"neg(?:ative)?|low|lo|dim|absent|down|-ve"
_HIGH = r"pos(?:itive)?|high|hi|bright|up|\+ve"
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\bc\(|#?\bN/A\b|\b00:00:00|\b(?i:rna|sct)_(?=\w)", " "),  # R's c(), and the prefixes of Seurat's assays.
        (r"\|(?:[NX][MR]_|ENS[A-Z]*T)\d[\w.|]*", ""),  # BD Rhapsody's transcript.
        (r"[\w.-]+ ?\(?(\+/-|-/\+|±)\)?", " "),  # It may be on or off, so it speaks for neither.
        (r" *[(\[] *([-+])\1* *[)\]]|\^([-+])", r"\1\2 "),
        (rf"(?i)(?:(?<=[-+])|(?<=low)|(?<=hi))/(?:(?:{_LOW}|{_HIGH}|int|mid)\b|[-+](?!\w))", ""),
        (r"(?<=[\w)]) +([-+])(?= *(?:[,;|)\t\n]|$)| +\S+ [-+](?!\w))", r"\1"),
        (r"(?<=\w)(\++|(?<!(?i:anti))-(?=(?i:cd)\d\w*(?:[-+]|lo|hi|dim|bright)))(?!ve\b)", r"\1 "),
        (rf"(?i)(?<=\w)(?:[-_^]({_LOW}|{_HIGH})|([-+]ve))\b", r" \1\2"),
        # Run on to the name, where that cannot be a gene's own ending, as it is in Pclo.
        (rf"\b(\w*\d\w*?|[A-Z]{{2,}}|\w{{3,}}?(?=low|high|neg))(?!(?<=[a-z])pos)({_LOW}|{_HIGH})\b", r"\1 \2"),
        (r"(?<=\d)(NEG|LOW|POS|HIGH)\b", r" \1"),
        (r"(?i)\b(?:not|non)[ -](?:expressed|detected)\b|\b(?:lowly|weakly) expressed\b", "absent"),
        (r"(?i)\b(?:markers?|genes?|express(?:ed|es|ion|ing)?|levels?|does|but|of)\b(?!-)", " "),
    )
]
_NAME = rf"(?!(?i:{_LOW}|{_HIGH})\b)\w(?:[\w.-]*\w)?"
_BRACKETS = re.compile(rf"\(({_NAME}(?: *[,/] *{_NAME})*)\)([-+]?)")
_PART = re.compile(
    _BRACKETS.pattern + r"|\d+/\d+/\d+|\d\d?\. [A-Z][a-z]{2}\b|[,;:|)\t\n]|[^\s,;:|/\"'`“”‘’()\[\]{}\u200b\ufeff]+"
)
_PLACEHOLDERS = {"na", "nan", "none", "null", "and", "or", "nor", "for"}
_DENIALS = {"not", "no", "without", "lack", "lacks", "lacking"}


def split_genes(text: str) -> tuple[str, ...]:
    """The names in a text with any separator, each once. R's `c("CD3D", "CD3E")` and Python's lists work too.

    However a name's sign was written, it comes back in flow cytometry's notation: `CD3D-` or `CD3D+`.
    """
    text = text.translate(_SIGNS)
    if len(lines := text.strip().splitlines()) > 1 and all(line.lstrip().startswith("-") for line in lines):
        text = re.sub(r"(?m)^\s*-", "", text)  # Bullets.
    text = re.sub(r"(?<![\w/-])[\w-]+(?:/\w+)+", _written_out, text)
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return tuple(dict.fromkeys(_with_signs([part[0] for part in _PART.finditer(text)])))


def by_sign(names: Iterable[str], *, negative: bool = False) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Markers and negative markers from `split_genes`, each once in any case. `negative` places those with no sign."""
    lists: tuple[dict[str, str], dict[str, str]] = ({}, {})
    for name in names:
        gene = name.rstrip("+-")
        lists[name.endswith("-") or (negative and name == gene)].setdefault(gene.casefold(), gene)
    return (tuple(lists[0].values()), tuple(gene for key, gene in lists[1].items() if key not in lists[0]))


def _written_out(match: re.Match[str]) -> str:
    """FCGR3A/B becomes FCGR3A (FCGR3B), so that a sign holds for both."""
    genes = merged_genes(match[0])
    return f"{genes[0]} ({', '.join(genes[1:])})" if genes and all(genes) and "/".join(genes) != match[0] else match[0]


def _with_signs(parts: list[str]) -> list[str]:
    """A word such as “low” signs the gene before it or, if there is none, those after it.

    Names in brackets say the gene before them in other words, so they share its sign.
    """
    found: list[list[str]] = []
    signs: list[str] = []
    sign, reach, may_be_signed = "", "", False  # `reach` holds the marks that the sign carries over.
    follows_gene = False
    for part, following in zip(parts, [*parts[1:], ""], strict=False):
        word = part.lower().rstrip(".")
        said = _sign_of_word(word)
        is_heading = following.lower() in (":", "for") or word in _DENIALS
        if said and may_be_signed and not is_heading:
            signs[-1], may_be_signed = said, False
        elif said:
            # “Negative: A, B” and “C, not A, B” deny both, but “not A, C” and “low A, C” only the first.
            sign, may_be_signed, follows_gene = said, False, False
            reach = ",\n" if following == ":" else "," if is_heading and (found or word not in ("no", "not")) else ""
        elif part in ",;|)\t\n":
            sign, may_be_signed, follows_gene = sign if part in reach else "", False, False
        elif brackets := _BRACKETS.fullmatch(part):
            if not follows_gene or (brackets[2] and signs[-1] not in ("", brackets[2])):
                found.append([])
                signs.append(sign)
                may_be_signed = True
            found[-1] += [name for name in re.split(r" *[,/] *", brackets[1]) if name.lower() not in _PLACEHOLDERS]
            signs[-1] = brackets[2] or signs[-1]
            sign = sign if reach else ""
        elif re.search(r"[^\W_]", part) and word not in _PLACEHOLDERS:
            name = part.rstrip(".")
            written = "-" if name[0] in "-!~¬" or name[-1] == "-" else "+" if "+" in (name[0], name[-1]) else ""
            name = name.strip("+-!~¬")
            names = run_on_genes(name) if "-" in name and (written or _sign_of_word(following.lower())) else [name]
            found += [[name] for name in names]
            signs += ["-"] * (len(names) - 1) + [written or sign]
            may_be_signed, follows_gene = not written and (not sign or bool(reach)), True
    return [name + sign for names, sign in zip(found, signs, strict=True) for name in names]


def _sign_of_word(word: str) -> str:
    return "-" if word in _DENIALS or re.fullmatch(_LOW, word) else "+" if re.fullmatch(_HIGH, word) else ""
