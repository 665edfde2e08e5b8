import os
import sys
from pathlib import Path

import anndata as ad
import numpy as np
import pytest

from roshi_core.analysis.choose_panel import fitted_panel
from roshi_core.model.dataset import Source
from roshi_core.model.recipe import Recipe
from roshi_core.read.load import load_dataset
from roshi_core.read.markers.builtin import builtin_panel
from roshi_core.support.folders import demo_path

SHARED = Path(__file__).resolve().parents[2] / "shared" / "data"
NEEDS_SHARED = "needs the public test data in ../shared/data"


def pytest_configure():
    """Workers and the servers that they start share the cores, where the idle threads of BLAS would only spin."""
    for library in ("OMP", "OPENBLAS"):
        os.environ.setdefault(f"{library}_NUM_THREADS", "1")


def pytest_sessionfinish(session):
    """CI has a browser, so a skip there hides a fault, unless it is for the public data and that is absent."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    skipped = reporter.stats.get("skipped", []) if reporter else []
    if os.environ.get("CI") and any(SHARED.is_dir() or NEEDS_SHARED not in str(skip.longrepr) for skip in skipped):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(scope="session", autouse=True)
def private_folders(tmp_path_factory):
    """Saved work and caches go to a scratch folder, for servers and commands that the tests start too."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ROSHI_HOME", str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture(autouse=True)
def real_main_module(_main=sys.modules["__main__"]):
    """`AppTest` leaves the app as `__main__`, which a Dask worker that a later test spawns would run, and die."""
    yield
    sys.modules["__main__"] = _main


@pytest.fixture(scope="session")
def shared():
    """The public data that may not be committed."""
    if not SHARED.is_dir():
        pytest.skip(NEEDS_SHARED)
    return SHARED


@pytest.fixture(scope="session")
def demo():
    return load_dataset(Source((demo_path(),)))


@pytest.fixture(scope="session")
def small_demo(tmp_path_factory):
    """The path of 600 of the demo's cells, with the genes that they have."""
    cells, path = ad.read_h5ad(demo_path())[:600], tmp_path_factory.mktemp("small") / "cells.h5ad"
    with ad.settings.override(allow_write_nullable_strings=True):
        cells[:, cells.X.getnnz(axis=0) > 2].copy().write_h5ad(path)
    return path


@pytest.fixture(scope="session")
def pbmc_recipe():
    return Recipe(panel=builtin_panel("pbmc"))


@pytest.fixture(scope="session")
def fitted_recipe(demo):
    """The one with which the app opens the demo."""
    return Recipe(panel=fitted_panel(demo).panel)


@pytest.fixture(scope="session")
def leukaemia():
    """The demo's B cells with seven changed chromosomes, and 200 of its other cells."""
    from benchmarks.copy_number_calls import with_changes

    data = ad.read_h5ad(demo_path())
    is_b = data.obs["source_label"].str.startswith("B").to_numpy(bool)
    data = data[is_b | (np.cumsum(~is_b) <= 200)]
    labels = data.obs["source_label"].astype(str)
    copies = {3: 3, 7: 3, 12: 3, 18: 3, 6: 1, 13: 1, 17: 1}
    changed = labels.str.startswith("B").to_numpy(bool)
    data = with_changes(data, changed, [(f"chr{number}", 0, 999, count) for number, count in copies.items()])
    data.obs = data.obs.assign(changed=changed, lymphocyte=changed | labels.str.contains("CD4").to_numpy(bool))
    return data
