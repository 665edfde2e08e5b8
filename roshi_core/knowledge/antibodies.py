"""The protein that an antibody's name means, however the kit, the pipeline or the user spelled it."""

import re
from functools import lru_cache

from roshi_core.knowledge.genes.naming import is_gene
from roshi_core.knowledge.genes.spellings import GREEK

MARKER_PREFIX = "anti-"
"""In a marker list, CD4 is the gene and anti-CD4 the antibody."""

# The usual name first. Other CD numbers need no entry.
_SYNONYMS = (
    "CD3 CD3E CD3D; CD8 CD8A; CD10 MME; CD11b ITGAM; CD11c ITGAX; CD16 FCGR3A; CD20 MS4A1; CD21 CR2; CD25 IL2RA; "
    "CD31 PECAM PECAM1; CD39 ENTPD1; B220 CD45R; CD56 NCAM NCAM1; CD57 B3GAT1; CD62L SELL; CD64 FCGR1A; CD71 TFRC; "
    "CD90 THY1; CD94 KLRD1; CD95 FAS; CD103 ITGAE; CD107a LAMP1; CD117 KIT CKIT; CD123 IL3RA; "
    "CD127 IL7R IL7RA IL7RALPHA; CD138 SDC1; CD141 THBD BDCA3; CD161 KLRB1; CD303 BDCA2 CLEC4C; CD304 NRP1 BDCA4; "
    "CD1c BDCA1; CD235a GYPA CD235AB; OX40 CD134; 4-1BB CD137; CTLA-4 CD152; CXCR3 CD183; CXCR5 CD185; CCR2 CD192; "
    "CCR4 CD194; CCR5 CD195; CCR6 CD196; CCR7 CD197; LAG-3 CD223; PD-L1 CD274 B7H1; ICOS CD278; PD-1 CD279 PDCD1; "
    "EpCAM CD326; NKp46 CD335 NCR1; TIM-3 CD366 HAVCR2; HLA-DR MHCII HLADRA HLADRDPDQ IAIE; HLA-ABC MHCI; IgD; IgM; "
    "IgA; IgE; FceRI FCERIA FCER1A; TCRab TCRB TCRBETA TCRALPHABETA; TCRgd TCRG TCRD TCRGAMMADELTA; TCR-Va7.2; "
    "TCR-Vd2; TCR-Va24 TCRVA24JA18; NK1.1; Ly6C; Ly6G; F4-80; Siglec-8; Siglec-F; Siglec-H"
)
_NO_ANTIBODY = re.compile(
    r"hash|isotype|(?<![a-z])(hto|cmo|iso|ctrl|control|unmapped|sg|g?rna|guide)(?![a-z])|[-_.]g\d$"
    r"|(?<![a-z])igg[-_. ]?(1|2[abc]?)(?![a-z])|(rat|hamster)[-_. ]?igg",
    re.IGNORECASE,
)
_ANTIBODY_WORDS = re.compile(
    r"total[-_. ]?seq[-_. ]?[abcd]?|\|.*pabo$|(?<![a-z\d])(anti|adt|abseq|cite|prot|protein|antibody|pabo)(?![a-z\d])"
    r"|^ab[-_.]|^anti(?=cd)",
    re.IGNORECASE,
)
_OTHER_WORDS = re.compile(r"(?<![a-z\d])(human|mouse|rat|hu|ms|hums|humsrt|msrt|[abcd]\d{4})(?![a-z\d])", re.IGNORECASE)
_CD_NUMBER = re.compile(r"CD(\d{1,3})(R[ABO]|[A-FLP]?)")


def _plain(name: str) -> str:
    return re.sub(r"[^A-Z\d]", "", name.translate(GREEK).upper())


_USUAL = {_plain(name): entry.split()[0] for entry in _SYNONYMS.split(";") for name in entry.split()}


@lru_cache(maxsize=10_000)
def antibody_target(name: str) -> str | None:
    """The usual name of the protein. None for a hashtag, an isotype control or any other kind of feature."""
    if _NO_ANTIBODY.search(name):
        return None
    bare = _OTHER_WORDS.sub("", _ANTIBODY_WORDS.sub("", name)).strip("-_./ ")
    # As in “PD-1 (CD279)”, “CD4-RPA.T4” with its clone, or “CD4-1” and “CD4.1” where the name was taken.
    for part in (bare, *re.split(r"[(),:]|--|_(?=.*\d)", bare)):
        pieces = re.findall(r"[^\W_]+", part)
        # A clone has a digit or follows a kit's prefix. “CD14 Mono” is the score of a type.
        may_have_clone = bare != name or (" " not in part and any(map(str.isdigit, "".join(pieces[1:]))))
        starts = [pieces[:size] for size in range(len(pieces), 0, -1)][: None if may_have_clone else 1]
        if usual := next(filter(None, map(_usual_name, starts)), None):
            return usual
    return bare if bare and (_ANTIBODY_WORDS.search(name) or is_gene(bare)) else None


def marker_target(marker: str) -> str | None:
    """The protein, if a marker names an antibody and not a gene: anti-CD4, CD4_ADT or CD4_TotalSeqB."""
    return antibody_target(marker) if _ANTIBODY_WORDS.search(marker) else None


def _usual_name(pieces: list[str]) -> str | None:
    if re.match(r"(?i)CD ?\d+ \d", " ".join(pieces)):  # CD3-1 is not CD31.
        return None
    plain = _plain("".join(pieces))
    if plain not in _USUAL and (found := _CD_NUMBER.fullmatch(plain)):
        return plain if found[1] in ("45", "62") else f"CD{found[1]}{found[2].lower()}"
    return _USUAL.get(plain)
