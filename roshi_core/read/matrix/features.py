"""Which features and assays are RNA. The others stay out of the ranks, and become columns that can colour the map."""

import re

import numpy as np
import pandas as pd

from roshi_core.read.matrix.inventory import Matrix

_OTHER_KINDS = re.compile(
    r"antibod|antigen|protein(?!.coding)|crispr|guide|peak|atac|multiplex|hashtag|chromvar|motif|predict|spike|ercc"
    r"|control.?probe|codeword|(?<![a-z])(adt|hto|cmo|gdo|cite|citeseq|ab|abseq|prot|custom)s?(?![a-z])",
    re.IGNORECASE,
)
TENX_OTHER_TYPES = re.compile(r"((Antibody|Antigen|CRISPR.Guide|Multiplexing).Capture|Peaks|Custom)(?![^.])")
"""Stricter, for the places where a name may be that of a sample."""
_TYPE_COLUMNS = ("feature_types", "feature_type", "featuretype", "type", "modality")
_KINDS_BY_NAME = {
    "antibodies": r"totalseq|^(?:hu|ms|hums|msrt|humsrt)\.[a-z]"
    r"|^(?:adt|cite|hto|hashtag)[-_.]|^(?:hto|hashtag)\d|[-_.](?:adt|prot|pabo)$|\|pabo",
    "peaks": r"^chr\w+[:_-]\d+[_-]\d+$",
    "controls": r"^(?:blank[-_]?|negprb|negative|systemcontrol|falsecode)\d+$",
    "read statistics": r"^__|^n_(?:unmapped|multimapping|nofeature|ambiguous)$",
}


def is_other_kind(name: str) -> bool:
    """Whether an assay or a feature type of this name measures something else than RNA."""
    return bool(_OTHER_KINDS.search(name))


def other_kinds(genes: pd.DataFrame) -> np.ndarray:
    """Per feature: what it is if it is not RNA, and otherwise an empty string."""
    kinds = np.full(len(genes), "", object)
    names = genes.index.astype(str)
    for kind, pattern in _KINDS_BY_NAME.items():
        kinds[np.asarray(names.str.contains(pattern, case=False), bool)] = kind
    for column, values in genes.items():
        if str(column).lower() in _TYPE_COLUMNS:
            types = values.astype(object).fillna("").astype(str).to_numpy()
            # CELLxGENE keeps biotypes under the same name, so only 10x's own word makes all the rest something else.
            found = set(types) - {""}
            other = found - {"Gene Expression"} if "Gene Expression" in found else filter(is_other_kind, found)
            kinds = np.where(np.isin(types, list(other)), types, kinds)
    return kinds


def assay_rank(matrix: Matrix) -> int:
    """Lower is closer to the RNA as it was measured."""
    assay = matrix.assay.lower()
    if re.search(r"velocity|ambi|unspliced|nascent|intron|mask|binar|^fit_|^m[su]$", matrix.layer.lower()):
        return 4
    if re.search(r"integrat|mnn|reconstruct|correct|sketch|spliced|ambiguous", assay):
        return 3
    if re.fullmatch(r"|rna|gex|gene.expression|originalexp|spatial.*|xenium|vizgen|nanostring", assay):
        return int(matrix.layer.lower() in ("spliced", "mature"))
    return 1 if assay == "sct" else 2
