"""Guess which of a file's columns names each cell's sample."""

import re

import pandas as pd

CELLS_PER_SAMPLE_AT_LEAST = 5
"""On average. In plate-based data, a column called “sample” often names the cell itself."""

_WORDS = (
    "samplefile",  # Roshi's own, in an export of files that had a column “sample” already.
    "(bio)?sample|specimen",
    "origident",
    "donor|patient|subject|individual|ind|participant|mouse|animal",
    "library|channel",
    "batch",
)
"""The likeliest first. They are whole names, so that “sample_type” and “donor_age” are none."""


def guess_sample_column(obs: pd.DataFrame) -> str | None:
    plain = {str(name): re.sub("[^a-z]", "", str(name).lower()) for name in obs}
    for words in _WORDS:
        for name, letters in plain.items():
            is_named = re.fullmatch(f"({words})s?(id|uuid|ident|name|number|no|label|code)?", letters)
            if is_named and 2 <= obs[name].nunique() <= len(obs) / CELLS_PER_SAMPLE_AT_LEAST:
                return name
    return None
