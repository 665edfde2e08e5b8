"""One small dataset, and writers of it in each format that are independent of Roshi's readers."""

import gzip

import anndata as ad
import h5py
import numpy as np
import pandas as pd
import scipy.io
import scipy.sparse as sp

from roshi_core.export.h5ad import write_h5ad
from roshi_core.model.dataset import Source
from roshi_core.model.settings import ReadOptions
from roshi_core.read.load import load_dataset

GENES = ["CD3D", "CD3E", "MS4A1", "CD79A", "LYZ", "NKG7", "GNLY", "MT-CO1", "PPBP", "HLA-DRA", "FCGR3A", "PCTP"]
IDS = [f"ENSG9{number:010d}" for number in range(len(GENES))]
CELLS = ["".join(letters) + "-1" for letters in np.random.default_rng(0).choice(list("ACGT"), (30, 16))]
COUNTS = np.random.default_rng(1).negative_binomial(1, 0.2, (len(CELLS), len(GENES)))
LOGS = np.log1p(COUNTS / 3)
SCALED = (LOGS - LOGS.mean(0)) / LOGS.std(0)
FRAME = pd.DataFrame(COUNTS, CELLS, GENES)


def load(*paths, metadata=None, **options):
    return load_dataset(Source(paths, ReadOptions(**options), (metadata,) if metadata else ()))


def exported(folder, *paths, metadata=None):
    """What the .h5ad export keeps of these files."""
    write_h5ad(folder / ".exported.h5ad", load(*paths, metadata=metadata), pd.DataFrame())
    return ad.read_h5ad(folder / ".exported.h5ad")


def assert_same_data(dataset, values=COUNTS, cells=CELLS):
    assert list(dataset.cell_names) == cells
    assert list(dataset.genes.symbols) == GENES
    np.testing.assert_allclose(dataset.matrix[:].toarray(), values, rtol=1e-6)
    assert dataset.matrix[:].dtype == np.float32
    assert dataset.matrix[:].has_canonical_format
    assert dataset.matrix[:].data.all()


def annotated(values=COUNTS, cells=CELLS, genes=GENES, **slots):
    return ad.AnnData(values, obs=pd.DataFrame(index=cells), var=pd.DataFrame(index=genes), **slots)


def written(adata, path):
    adata.write_h5ad(path)
    return path


def gzipped(path):
    packed = path.with_name(path.name + ".gz")
    packed.write_bytes(gzip.compress(path.read_bytes()))
    path.unlink()
    return packed


def write_triplet(folder, prefix="", counts=COUNTS, cells=CELLS, features=None):
    folder.mkdir(parents=True, exist_ok=True)
    features = features or [f"{i}\t{gene}\tGene Expression" for i, gene in zip(IDS, GENES, strict=True)]
    scipy.io.mmwrite(folder / f"{prefix}matrix.mtx", sp.csc_matrix(counts.T))
    (folder / f"{prefix}barcodes.tsv").write_text("\n".join(cells) + "\n")
    (folder / f"{prefix}features.tsv").write_text("\n".join(features) + "\n")
    return folder


def write_tenx_h5(path, groups=("matrix",), counts=COUNTS, cells=CELLS):
    matrix = sp.csr_matrix(counts)
    with h5py.File(path, "w") as file:
        for name in groups:
            group = file.create_group(name)
            group.update(data=matrix.data, indices=matrix.indices, indptr=matrix.indptr, shape=counts.shape[::-1])
            group["barcodes"] = np.array(cells, "S")
            keys = ("features/name", "features/id") if name == "matrix" else ("gene_names", "genes")
            group.update(zip(keys, (np.array(GENES, "S"), np.array(IDS, "S")), strict=True))
    return path


def write_loom(path, gene_attribute="Gene", cell_attribute="CellID"):
    with h5py.File(path, "w") as file:
        file["matrix"], file["layers/unspliced"] = COUNTS.T, COUNTS.T + 1
        file[f"row_attrs/{gene_attribute}"] = np.array(GENES, "S")
        file["row_attrs/Chromosome"] = np.array(["chr1"] * len(GENES), "S")
        file[f"col_attrs/{cell_attribute}"] = np.array(CELLS, "S")
        file["col_attrs/X_umap"] = LOGS[:, :2]
    return path
