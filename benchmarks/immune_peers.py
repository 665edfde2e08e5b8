"""Run SingleR or CellTypist for `benchmarks.immune_classifier`, in their own environment. It imports no Roshi.

Usage: `python immune_peers.py JOBS.json`. A job names a query, references and a setting. Its labels, cell by cell and
by cluster, and its times are written to `JOBS.json.out`.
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
import scipy.sparse as sp

read = cache(ad.read_h5ad)


def singler_labels(query: ad.AnnData, references: list[ad.AnnData], job: dict) -> tuple[np.ndarray, np.ndarray]:
    """By cluster, SingleR labels each cluster's mean profile."""
    import singler

    clusters = query.obs["cluster"].to_numpy()
    members = sp.csr_matrix((1 / np.bincount(clusters)[clusters], (clusters, np.arange(query.n_obs))))
    profiles, genes = sp.vstack([query.X, members @ query.X], format="csr").sorted_indices().T, list(query.var_names)
    training, threads = (
        {"marker_method": "auc", "num_de": job["markers"], "aggregate": True},
        job["threads"],
    )
    if job["merged"]:
        merged = ad.concat(references, index_unique="-")
        cells, nodes = merged.X.T.toarray(), list(merged.obs["node"])
        result = singler.annotate_single(profiles, cells, nodes, genes, genes, train_args=training, num_threads=threads)
        labels = np.array(result.column("best"))
    else:
        cells, nodes = [part.X.T.toarray() for part in references], [list(part.obs["node"]) for part in references]
        result = singler.annotate_integrated(
            profiles, cells, nodes, genes, [genes] * len(nodes), train_single_args=training, num_threads=threads
        )
        labels = np.array(result["integrated"].column("best_label"))
    return labels[: query.n_obs], labels[query.n_obs :][clusters]


def celltypist_labels(query: ad.AnnData, references: list[ad.AnnData], job: dict) -> tuple[np.ndarray, np.ndarray]:
    """By cluster, CellTypist takes the majority, unless there are 50 cells or fewer."""
    import celltypist

    merged = ad.concat(references, index_unique="-")
    model = celltypist.train(merged, "node", check_expression=False, n_jobs=job["threads"])
    # CellTypist insists on totals of 10,000, which the shared genes alone do not reach.
    result = celltypist.annotate(
        read(job["query"]).copy(), model, majority_voting=True, over_clustering=query.obs["cluster"].to_numpy(str)
    ).predicted_labels
    by_cell = result["predicted_labels"]
    return by_cell.to_numpy(str), result.get("majority_voting", by_cell).to_numpy(str)


def run(job: dict) -> dict:
    query, references = read(job["query"]), [read(path) for path in job["references"]]
    references = [part[~part.obs["node"].isin(job["left out"])] for part in references]
    references = [part for part in references if part.obs["node"].nunique() > 1]
    genes = reduce(pd.Index.intersection, (part.var_names for part in references), query.var_names)
    query, references = query[:, genes].copy(), [part[:, genes].copy() for part in references]
    label = {"SingleR": singler_labels, "CellTypist": celltypist_labels}[job["peer"]]
    start, cpu = time.perf_counter(), time.process_time()
    by_cell, by_cluster = label(query, references, job)
    times = {"seconds": time.perf_counter() - start, "cpu": time.process_time() - cpu}
    return {"by cell": by_cell.tolist(), "by cluster": by_cluster.tolist(), **times}


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    logging.disable(logging.WARNING)
    jobs = json.loads(Path(sys.argv[1]).read_text())
    __import__(jobs[0]["peer"].lower())  # Before the clock starts.
    Path(f"{sys.argv[1]}.out").write_text(json.dumps([run(job) for job in jobs]))
