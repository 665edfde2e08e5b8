"""Run SingleR or CellTypist for `benchmarks.immune_classifier`, in their own environment. It imports no Roshi.

Usage: `python immune_peers.py JOBS.json`. A job names a query, references and a setting; its labels and seconds are
written to `JOBS.json.out`.
"""

import json
import logging
import sys
import time
import warnings
from functools import cache, reduce
from pathlib import Path

import anndata as ad
import numpy as np
import pandas as pd

read = cache(ad.read_h5ad)


def singler_labels(query: ad.AnnData, references: list[ad.AnnData], job: dict) -> dict[str, list[str]]:
    import singler

    genes, found = list(query.var_names), {}
    training = {"marker_method": "auc", "aggregate": job["aggregate"]}
    if job["merged"]:
        merged = ad.concat(references, index_unique="-")
        result = singler.annotate_single(
            query.X.T,
            merged.X.T.toarray(),
            list(merged.obs["node"]),
            genes,
            genes,
            train_args=training,
            num_threads=job["threads"],
        )
        found[""] = result.column("best")
    else:
        result = singler.annotate_integrated(
            query.X.T,
            [own.X.T.toarray() for own in references],
            [list(own.obs["node"]) for own in references],
            genes,
            [genes] * len(references),
            train_single_args=training,
            num_threads=job["threads"],
        )
        found[""] = result["integrated"].column("best_label")
    return found


def celltypist_labels(query: ad.AnnData, references: list[ad.AnnData], job: dict) -> dict[str, list[str]]:
    import celltypist

    merged = ad.concat(references, index_unique="-")
    model = celltypist.train(merged, "node", check_expression=False, max_iter=100, n_jobs=job["threads"])
    # CellTypist insists on totals of 10,000, which the shared genes alone do not reach.
    result = celltypist.annotate(
        read(job["query"]).copy(), model, majority_voting=True, over_clustering=query.obs["cluster"].to_numpy()
    ).predicted_labels
    return {"": result["predicted_labels"], ", majority vote": result["majority_voting"]}


def run(job: dict) -> dict:
    query, references = read(job["query"]), [read(path) for path in job["references"]]
    if job["finest"]:
        references = [own[~own.obs["node"].isin(job["coarse"])] for own in references]
        references = [own for own in references if own.obs["node"].nunique() > 1]
    genes = reduce(pd.Index.intersection, (own.var_names for own in references), query.var_names)
    query, references = query[:, genes].copy(), [own[:, genes].copy() for own in references]
    start = time.perf_counter()
    labels = {"SingleR": singler_labels, "CellTypist": celltypist_labels}[job["peer"]](query, references, job)
    return {
        "labels": {k: np.asarray(v, str).tolist() for k, v in labels.items()},
        "seconds": time.perf_counter() - start,
    }


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    logging.disable(logging.WARNING)
    jobs = json.loads(Path(sys.argv[1]).read_text())
    __import__(jobs[0]["peer"].lower())  # Before the clock starts.
    Path(f"{sys.argv[1]}.out").write_text(json.dumps([run(job) for job in jobs]))
