import anndata as ad
import numpy as np
import psutil
import pytest
from click.testing import CliRunner
from scipy.spatial import KDTree

import roshi_core
from roshi_core.cli import main
from roshi_core.embedding.layout import map_of_points
from roshi_core.model.settings import UmapSettings
from roshi_core.support.errors import Cancelled, InputError
from roshi_core.support.folders import demo_path


def test_the_command_and_python_draw_the_umap_that_was_asked_for(tmp_path):
    data = ad.read_h5ad(demo_path())[:300].copy()
    with ad.settings.override(allow_write_nullable_strings=True):
        data.write_h5ad(tmp_path / "in.h5ad")
    for name, options in (("wide.h5ad", ["--min-dist", "0.9"]), ("wide.html", ["--min-dist", "0.9"])):
        run = CliRunner().invoke(main, ["annotate", str(tmp_path / "in.h5ad"), "-o", tmp_path / name, *options])
        assert run.exit_code == 0, run.output
    assert "(n_neighbors 15, min_dist 0.9, seed 0)" in (tmp_path / "wide.html").read_text("utf-8")
    wide = ad.read_h5ad(tmp_path / "wide.h5ad").obsm["X_roshi_umap"]
    roshi_core.annotate(data, n_neighbors=10, min_dist=0.01)
    tight = data.obsm["X_roshi_umap"]
    (wide_gaps, _), (tight_gaps, nearest) = (KDTree(points).query(points, 2) for points in (wide, tight))
    assert np.median(wide_gaps[:, 1]) > 2 * np.median(tight_gaps[:, 1])
    labels = data.obs["source_label"].to_numpy()
    assert (labels[nearest[:, 1]] == labels).mean() > 0.75


def test_cancel_ends_the_process():
    started = []

    def cancel(share, step):
        if "first run" in step:
            started.extend(child for child in psutil.Process().children() if "umap_process" in str(child.cmdline()))
            if started:
                raise Cancelled

    with pytest.raises(Cancelled):
        map_of_points(np.random.default_rng(0).normal(size=(60, 5)), cancel, umap=UmapSettings(n_neighbors=200))
    assert not started[0].is_running()


def test_settings_that_cannot_serve_are_refused(tmp_path):
    run = CliRunner().invoke(main, ["annotate", str(demo_path()), "-o", tmp_path / "out.csv", "--umap"])
    assert (run.exit_code, "written to an .h5ad" in run.stderr) == (2, True)
    with pytest.raises(InputError, match=r"“n_neighbors” cannot be 1: .* greater than or equal to 2"):
        roshi_core.annotate(ad.read_h5ad(demo_path())[:100].copy(), n_neighbors=1)
