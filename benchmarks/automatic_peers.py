"""Run a tool that labels counts without any option, as its own documentation says. It imports no Roshi.

Usage: `python automatic_peers.py JOBS.json`. A job names a peer and a query. The results go to `JOBS.json.out`: the
seconds, and the cells' Cell Ontology ids at each of the peer's levels, the finest first.
"""

import json
import logging
import sys
import time
import warnings
from functools import cache
from pathlib import Path

import anndata as ad
import numpy as np
import scipy.sparse as sp

CELLTYPIST_GENES = 6000
"""About as many as its published immune model has."""


def mend_scanpy() -> None:
    """scanpy 1.11 calls this method on pynndescent's result, which is now an array that lacks it."""
    sp.csr_array.getnnz = lambda array, axis=None: sp.csr_matrix(array).getnnz(axis)


def cellconsensus_labels(cells: ad.AnnData, job: dict) -> dict:
    from cellconsensus import CellConsensus

    model = CellConsensus().fit(cells, verbose=False)
    return {"ids": [model.predict(level=level, output="cl_id").tolist() for level in (3, 2, 1)]}


def actinn_labels(cells: ad.AnnData, job: dict) -> dict:
    import actinn_jax

    model = actinn_jax.bundled_reference("panhuman_distill_v1")
    cells.var_names = cells.var["ensembl_id"].to_numpy(str)
    try:
        found = actinn_jax.annotate(cells, model).obs
    except ValueError as error:  # It refuses data with few of its genes.
        return {"refusal": str(error)}
    return {
        "ids": [[model.class_to_cl.get(name) for name in found[level]] for level in ("celltype", "celltype_coarse")],
        "probability": found["celltype_probability"].tolist(),
    }


def celltypist_labels(cells: ad.AnnData, job: dict) -> dict:
    """Only for timing. Its published models must be downloaded, so it gets one of the reference's `source_label`."""
    import celltypist

    celltypist.annotate(logs(cells), celltypist_model(*job["references"]), majority_voting=True)
    return {}


@cache
def celltypist_model(file: str) -> object:
    import celltypist

    cells = logs(ad.read_h5ad(file))
    cells = cells[:, np.argsort(-cells.X.getnnz(axis=0))[:CELLTYPIST_GENES]].copy()
    return celltypist.train(cells, "source_label", check_expression=False, use_SGD=True)


def logs(cells: ad.AnnData) -> ad.AnnData:
    import scanpy as sc

    sc.pp.normalize_total(cells, target_sum=1e4)
    sc.pp.log1p(cells)
    return cells


def run(job: dict) -> dict:
    label = {"cellconsensus": cellconsensus_labels, "actinn-jax": actinn_labels, "CellTypist": celltypist_labels}
    cells, start = ad.read_h5ad(job["query"]), time.perf_counter()
    return label[job["peer"]](cells, job) | {"seconds": time.perf_counter() - start}


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    logging.disable(logging.WARNING)
    mend_scanpy()
    Path(f"{sys.argv[1]}.out").write_text(json.dumps(list(map(run, json.loads(Path(sys.argv[1]).read_text())))))
