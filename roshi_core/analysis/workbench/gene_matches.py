"""How a panel's markers meet a dataset's genes."""

import pandas as pd

from roshi_core.knowledge.antibodies import marker_target
from roshi_core.knowledge.genes.index import GeneIndex
from roshi_core.model.panel import Panel

AMBIGUOUS, SUBSTITUTED, MISSING = "Needs a choice", "Substituted", "Not in the data"


def match_report(genes: GeneIndex, panel: Panel, *, old_symbols: bool = True) -> pd.DataFrame:
    """A row per gene: `marker`, `result` (empty for an exact match), `gene`, `why`, `types` and `options`."""
    types: dict[str, list[str]] = {}
    for cell_type in panel.types:
        for marker in dict.fromkeys(cell_type.markers + cell_type.negative_markers):
            types.setdefault(marker, []).append(cell_type.name)
    rows = []
    for match in genes.match(types, old_symbols=old_symbols):
        if match.column is None and marker_target(match.marker):
            continue
        if match.column is not None:
            found = (SUBSTITUTED if match.substitution else "", genes.symbols[match.column], match.substitution or "")
        else:
            found = (AMBIGUOUS, "", f"May mean {' or '.join(match.options)}") if match.options else (MISSING, "", "")
        rows.append((match.marker, *found, ", ".join(types[match.marker]), match.options))
    rows.sort(key=lambda row: (AMBIGUOUS, SUBSTITUTED, MISSING, "").index(row[1]))
    return pd.DataFrame(rows, columns=["marker", "result", "gene", "why", "types", "options"])
