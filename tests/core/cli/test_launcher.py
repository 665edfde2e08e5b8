import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest
import streamlit as st
from click.testing import CliRunner

from roshi_core.cli import main
from roshi_core.read.locate.paths import typed_path
from roshi_core.support.errors import InputError
from roshi_core.support.folders import APP_FOLDER, DEMOS, demo_path
from roshi_core.work import launch
from roshi_ui.support import access

CONFIG = tomllib.loads((APP_FOLDER / ".streamlit" / "config.toml").read_text(encoding="utf-8"))


@pytest.fixture
def start(monkeypatch):
    """Runs the command up to where Streamlit would take over, and gives its result and Streamlit's arguments."""
    started = []
    monkeypatch.setattr("runpy.run_module", lambda *_, **__: started.extend(sys.argv))
    monkeypatch.setattr("signal.signal", lambda *_: None)
    monkeypatch.setattr(sys, "argv", [])
    monkeypatch.setattr(launch, "first_source", None)
    monkeypatch.setenv(launch.FOLDER_VARIABLE, "")
    return lambda *arguments: (CliRunner().invoke(main, list(map(str, arguments))), started)


def values(arguments, option):
    return [argument.split("=")[1] for argument in arguments if argument.startswith(f"--server.{option}=")]


def test_streamlit_run_is_private_by_default():
    assert launch.is_loopback(CONFIG["server"]["address"])
    assert set(CONFIG["server"]["allowedHosts"]) == {"127.0.0.1", "localhost", "::1"}
    assert CONFIG["browser"]["gatherUsageStats"] is CONFIG["server"]["showEmailPrompt"] is False
    assert CONFIG["server"]["maxUploadSize"] >= 4000
    assert "http" not in str(CONFIG)


def test_bare_command_is_private_whatever_the_environment_says(start):
    result, arguments = start()
    assert result.exit_code == 0
    assert arguments[:3] == ["streamlit", "run", str(APP_FOLDER / "app.py")]
    assert values(arguments, "address") == ["127.0.0.1"]
    assert set(values(arguments, "allowedHosts")) == set(CONFIG["server"]["allowedHosts"])
    assert launch.first_source is launch.named_folder() is None


def test_options_reach_the_server_and_the_app(start, tmp_path):
    _, arguments = start(
        "app", demo_path(), "--port", 9000, "--headless",
        "--address", "0.0.0.0", "--allow-host", "lab.example", "--folder", tmp_path,
    )  # fmt: skip
    assert [values(arguments, name) for name in ("port", "headless", "address")] == [["9000"], ["true"], ["0.0.0.0"]]
    assert values(arguments, "allowedHosts")[0] == "lab.example"
    assert (launch.first_source.paths, launch.named_folder()) == ((demo_path(),), tmp_path.resolve())


@pytest.mark.parametrize(
    ("words", "cause"),
    [(["missing.h5ad"], "missing.h5ad"), (["broken.h5ad"], "broken.h5ad"), (["--address", "0.0.0.0"], "--allow-host")],
)
def test_bad_input_ends_with_status_2_before_any_server(start, tmp_path, monkeypatch, words, cause):
    monkeypatch.chdir(tmp_path)
    Path("broken.h5ad").write_bytes(demo_path().read_bytes()[:5000])
    result, arguments = start("app", *words)
    assert (result.exit_code, arguments) == (2, [])
    assert cause in result.stderr


@pytest.mark.parametrize(
    ("address", "hosts", "is_open"),
    [
        ("127.0.0.1", ["localhost", "::1"], False),
        ("0.0.0.0", ["localhost"], True),
        (None, ["localhost"], True),
        ("192.0.2.7", ["localhost"], True),
        ("127.0.0.1", ["localhost", "lab.example"], True),
        ("127.0.0.1", [], True),
    ],
)
def test_a_server_open_to_others_reaches_only_the_named_folder(monkeypatch, tmp_path, address, hosts, is_open):
    monkeypatch.setattr(st, "get_option", {"server.address": address, "server.allowedHosts": hosts}.get)
    monkeypatch.setenv(launch.FOLDER_VARIABLE, "")
    assert access.paths_allowed() is (access.local_root() is None) is (not is_open)

    (tmp_path / "cells.csv").write_text("x")
    monkeypatch.setenv(launch.FOLDER_VARIABLE, str(tmp_path))
    assert access.paths_allowed()
    assert typed_path("cells.csv", access.local_root()).samefile(tmp_path / "cells.csv")
    with pytest.raises(InputError, match="outside"):
        typed_path(str(demo_path()), access.local_root())


def test_wheel_holds_all_that_the_app_reads(tmp_path):
    command = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, APP_FOLDER]
    subprocess.run(command, check=True, capture_output=True)
    [wheel] = map(zipfile.ZipFile, tmp_path.glob("*.whl"))
    names = set(wheel.namelist())

    def files(*folders):
        paths = (path for folder in folders for path in (APP_FOLDER / folder).rglob("*") if path.is_file())
        return {path.relative_to(APP_FOLDER).as_posix() for path in paths if "__pycache__" not in path.parts}

    assert files("roshi_core", "roshi_ui") <= names
    demos = {f"sample_data/{name}.h5ad" for name in DEMOS}
    assert {f"roshi_app/{name}" for name in {"app.py", ".streamlit/config.toml", *files("pages"), *demos}} <= names
    assert not [name for name in names if "__pycache__" in name or name.startswith("tests")]
    [entry_points] = [name for name in names if name.endswith("entry_points.txt")]
    assert b"roshi = roshi_core.cli:main" in wheel.read(entry_points)
