"""Copy number and doublets against annotating the same file: `python -m benchmarks.checks [--cells N]`.

Each runs in a new process with empty caches, and reads the file. Copy number annotates too, to find its normal cells.
"""

from pathlib import Path

import click

from benchmarks.measure import empty_folder, in_new_process, machine, report

JOBS = ("annotate", "copy number", "doublets")


def run(job: str, path: Path) -> str:
    """Does the job, and says what it found."""
    from roshi_core.methods.doublets import find_doublets
    from roshi_core.methods.markers.engine import annotate_dataset
    from roshi_core.model.dataset import Source
    from roshi_core.model.settings import Filters
    from roshi_core.read.load import load_dataset
    from roshi_core.work.choose_recipe import choose_recipe
    from roshi_core.work.infer_cnv import check_with_options

    with empty_folder("ROSHI_HOME"):
        dataset = load_dataset(Source((path,)))
        if job == "doublets":
            return f"{(find_doublets(dataset, Filters()).table['doublet_status'] == 'doublet').mean():.1%} called"
        recipe = choose_recipe(dataset)
        if job == "annotate":
            return f"{annotate_dataset(dataset, recipe).cells_of('unknown').mean():.1%} unknown"
        calls = check_with_options(dataset, recipe, None, (), "sample", "shared", False).table["cnv_status"]
        malignant = dataset.obs["source_label"].str.startswith("malignant").to_numpy(bool)
        return f"{((calls == 'cnv') == malignant).mean():.1%} right"


@click.command()
@click.option("--cells", default=100_000, show_default=True)
def main(cells: int) -> None:
    from benchmarks.data import grown

    print(f"{cells:,} cells; {machine()}")
    for job in JOBS[1:]:
        in_new_process(run, job, grown(4000))  # Compiles the kernels.
    runs = {job: in_new_process(run, job, grown(cells)) for job in JOBS}
    for job, measurement in runs.items():
        print(f"{job}: {measurement}; {measurement.result}")
    met = [report(f"{job} over annotate", runs[job].seconds / runs["annotate"].seconds, at_most=3) for job in JOBS[1:]]
    raise SystemExit(not all(met))


if __name__ == "__main__":
    main()
