"""Rebuild the atlas's supporting markers from CellConsensus: `python -m scripts.build_supporting_markers`.

CellConsensus 1.2.0 (MIT licence) pools the markers that published studies give for each Cell Ontology term.
"""

import gzip
import io
import pickle
import re
from typing import NoReturn

from roshi_core.knowledge.atlas import SUPPORTING_TABLE, atlas_types
from roshi_core.knowledge.genes.kinds import UNINFORMATIVE
from roshi_core.knowledge.genes.reference import current_symbols
from scripts.wheels import wheel_members

GENES_PER_TERM = 120


class PlainData(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> NoReturn:
        raise pickle.UnpicklingError(f"The file should hold plain dicts, but names {module}.{name}")


def main() -> None:
    (content,) = wheel_members("cellconsensus==1.2.0", "consensus_cache_full.pkl")
    consensus, known = PlainData(io.BytesIO(content)).load()["consensus"], current_symbols("human")
    lines = []
    for term in sorted({cell_type.ontology_id for cell_type in atlas_types().values()} & set(consensus)):
        ranked = sorted(consensus[term], key=lambda gene: -consensus[term][gene])
        genes = [gene for gene in ranked if gene.upper() in known and not re.fullmatch(UNINFORMATIVE, gene.upper())]
        lines.append("\t".join([term, *genes[:GENES_PER_TERM]]))
    SUPPORTING_TABLE.write_bytes(gzip.compress("\n".join(lines).encode(), mtime=0))


if __name__ == "__main__":
    main()
