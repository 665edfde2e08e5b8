"""Run other tools in environments of their own, since their dependencies clash with Roshi's."""

import hashlib
import json
import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import anndata as ad
import numpy as np
import pandas as pd

from benchmarks.data import FOLDER
from benchmarks.measure import GB, run_command
from roshi_core.knowledge.genes.reference import symbols_by_id
from roshi_core.methods.immclassifier.expression import Expression
from roshi_core.model.dataset import Dataset


class Peers(NamedTuple):
    name: str
    """`<name>_peers.py` runs their jobs. A job is a dict that names the files of its `query` and `references`."""
    requirements: tuple[str, ...]
    """They are installed once, in the benchmarks' folder."""

    @property
    def script(self) -> Path:
        return Path(__file__).with_name(f"{self.name}_peers.py")

    def run(self, jobs: list[dict], folder: Path) -> list[dict]:
        environment = FOLDER / f"{self.name}-peers"
        python = environment / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
        if not python.exists():
            subprocess.run([sys.executable, "-m", "venv", environment], check=True)
            subprocess.run([python, "-m", "pip", "install", "--quiet", *self.requirements], check=True)
        (folder / "jobs.json").write_text(json.dumps(jobs))
        peak = run_command([python, self.script, folder / "jobs.json"]).peak_bytes / GB
        return [result | {"GB": peak} for result in json.loads((folder / "jobs.json.out").read_text())]

    def kept_results(self, jobs: list[dict], folder: Path) -> list[dict]:
        """Each job runs once for its setting, the contents of its files, and the peers' code."""

        def kept_at(job: dict) -> Path:
            digest = hashlib.sha256(repr((self.requirements, job | {"query": None, "references": None})).encode())
            for file in (self.script, job["query"], *job.get("references", ())):
                digest.update(Path(file).read_bytes())
            return FOLDER / f"{self.name}-labels" / f"{digest.hexdigest()[:32]}.json"

        files = [kept_at(job) for job in jobs]
        if missing := {file: job for file, job in zip(files, jobs, strict=True) if not file.exists()}:
            files[0].parent.mkdir(parents=True, exist_ok=True)
            for file, result in zip(missing, self.run(list(missing.values()), folder), strict=True):
                file.write_text(json.dumps(result))
        return [json.loads(file.read_text()) for file in files]


IMMUNE = Peers("immune", ("celltypist==1.7.1", "scikit-learn<1.8", "singler==0.5.0", "scranpy"))
AUTOMATIC = Peers("automatic", ("cellconsensus==1.2.0", "actinn-jax==0.3.1", "celltypist==1.7.1", "scikit-learn<1.8"))


def write_counts(dataset: Dataset, file: Path) -> None:
    """Under current symbols and with Ensembl ids, so that no peer loses a gene by its name. TPM stays TPM."""
    expression, ids = Expression.of(dataset), {name.upper(): key for key, name in symbols_by_id("human").items()}
    genes = pd.DataFrame({"ensembl_id": [ids.get(gene, gene) for gene in expression.genes]}, expression.genes)
    write(ad.AnnData(expression.linear(np.arange(dataset.n_cells), expression.genes)[0], var=genes), file)


def write(cells: ad.AnnData, file: Path) -> None:
    with ad.settings.override(allow_write_nullable_strings=True):
        cells.copy().write_h5ad(file)
