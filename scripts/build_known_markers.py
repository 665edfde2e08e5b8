"""Copy the atlas's markers into the table that the neighbours favour: `python -m scripts.build_known_markers`.

The table is a copy so that an edit of the atlas changes no label of saved work. With a new one, raise `VERSION` in
`roshi_core/embedding/cells.py` and fit the default method's weights again.
"""

import gzip

from roshi_core.knowledge.atlas import atlas_types
from roshi_core.knowledge.genes.kinds import MARKER_TABLE


def main() -> None:
    lists = (
        (*known.markers, *known.negative_markers, *(known.mouse_markers or ())) for known in atlas_types().values()
    )
    genes = sorted({gene.upper() for listed in lists for gene in listed})
    MARKER_TABLE.write_bytes(gzip.compress("\n".join(genes).encode(), mtime=0))


if __name__ == "__main__":
    main()
