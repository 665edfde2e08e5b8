"""Roshi's default beside the tools that need no option either, on the human studies: `python -m benchmarks.accuracy`.

The peers' labels are kept on disk. Roshi's weights were fitted on these studies, so `--held-out` fits them again
without the study that is scored.
"""

import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

import click
import numpy as np
import pandas as pd

from benchmarks.fit_weights import cross_validated, labelled_with
from benchmarks.labelled import classes_of
from benchmarks.measure import report
from benchmarks.peers import AUTOMATIC, write_counts
from benchmarks.studies import SCORES, Study, published_studies, studies, verdicts
from roshi_core.methods.markers.pooled import numbers

PEERS = ("cellconsensus", "actinn-jax")
LEAST_PROBABILITY = 0.5
"""The `min_prob` of actinn-jax's first example. By default it labels every cell."""


def peer_classes(some: Sequence[Study]) -> Iterator[tuple[str, Study, np.ndarray]]:
    """Where a peer's finest label has no class, as “other CD4+ T cell” has none, the next broader one counts."""
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder) / f"{study.name}.h5ad" for study in some]
        for study, file in zip(some, files, strict=True):
            write_counts(study.dataset, file)
        for peer in PEERS:
            results = AUTOMATIC.kept_results([{"peer": peer, "query": str(file)} for file in files], Path(folder))
            for study, result in zip(some, results, strict=True):
                if "refusal" in result:
                    print(f"{peer} refuses {study.name}: {result['refusal'][:70]}")
                    continue
                levels = [classes_of(ids).to_numpy(object) for ids in result["ids"]]
                classes = np.select([level != "" for level in levels], levels, "")
                yield peer, study, classes
                if "probability" in result:
                    is_kept = np.array(result["probability"]) >= LEAST_PROBABILITY
                    yield f"{peer}, min_prob {LEAST_PROBABILITY}", study, np.where(is_kept, classes, "")


@click.command()
@click.option("--held-out", is_flag=True, help="Label each study with weights that were fitted without it.")
def main(held_out: bool) -> None:
    human = [study for study in published_studies() if study.dataset.genes.species == "human"]
    rows = {(tool, study.name): verdicts(study.truth, classes).mean() for tool, study, classes in peer_classes(human)}
    cells = cross_validated(list(studies())) if held_out else labelled_with(numbers.FITTED, human)
    rows |= {("Roshi", study.name): cells.loc[cells["study"] == study.name, SCORES].mean() for study in human}
    table = pd.DataFrame(rows).T
    print(table.unstack(0).round(2).to_string())
    taken = [study for study in human if all((peer, study.name) in rows for peer in PEERS)]
    counts = [study for study in taken if study.dataset.scale == "counts"]
    for title, some in (
        ("studies that every tool takes", taken),
        ("of them with counts, which the peers ask for", counts),
    ):
        means = table[table.index.isin([study.name for study in some], level=1)].groupby(level=0).mean()
        print(f"\nMeans of the {len(some)} {title}\n{means.round(3).to_string()}")
        for peer in PEERS:
            report(f"Roshi's wrong labels over {peer}'s", means["wrong"]["Roshi"] / means["wrong"][peer], at_most=0.5)


if __name__ == "__main__":
    main()
