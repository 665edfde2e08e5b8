"""`roshi app`: start the server."""

import ctypes
import os
import platform
import runpy
import signal
import sys
from pathlib import Path

import click

from roshi_core.cli.progress import progress_bar
from roshi_core.support.errors import InputError
from roshi_core.support.folders import APP_FOLDER
from roshi_core.work import launch

LOOPBACK_HOSTS = ("127.0.0.1", "localhost", "::1")
_M_ARENA_MAX = -8


@click.command("app")
@click.argument("data", nargs=-1, type=click.Path(path_type=Path))
@click.option("--port", type=click.IntRange(1, 65535), help="The first free one from 8501 if not given.")
@click.option("--headless", is_flag=True, help="Do not open a browser. Open the address that is printed.")
@click.option("--address", default="127.0.0.1", help="Where to listen. 0.0.0.0 opens the app to other machines.")
@click.option("--allow-host", "hosts", multiple=True, metavar="NAME", help="A name by which others reach this machine.")
@click.option(
    "--folder",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The one folder that the path box may reach. Without it, an app that is open to others takes only uploads.",
)
def command(
    data: tuple[Path, ...], port: int | None, headless: bool, address: str, hosts: tuple[str, ...], folder: Path | None
) -> None:
    """Open the app, on DATA or on the demo."""
    options = _server_options(address, hosts, port, headless)
    if platform.libc_ver()[0] == "glibc":  # With a heap for each thread, no run could use what another has freed.
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
    if folder:
        os.environ[launch.FOLDER_VARIABLE] = str(folder)
    if data:
        _open_first(data)
    signal.signal(signal.SIGINT, lambda *_: sys.exit(0))  # Ctrl+C is the way to stop, not a failure.
    # Streamlit runs in this process, so the data that was just read serves the first tab.
    sys.argv = ["streamlit", "run", str(APP_FOLDER / "app.py"), *options]
    runpy.run_module("streamlit", run_name="__main__")


def _server_options(address: str, hosts: tuple[str, ...], port: int | None, headless: bool) -> list[str]:
    if address not in ("0.0.0.0", "::"):
        hosts = (*hosts, address)
    elif not hosts:
        raise InputError(
            f"--address {address} needs --allow-host NAME: the name that others type to reach this machine."
        )
    return [
        f"--server.address={address}",
        *(f"--server.allowedHosts={host}" for host in dict.fromkeys((*hosts, *LOOPBACK_HOSTS))),
        *([f"--server.port={port}"] if port else []),
        *(["--server.headless=true"] if headless else []),
    ]


def _open_first(data: tuple[Path, ...]) -> None:
    from roshi_core.model.dataset import Source
    from roshi_core.work.open_datasets import shared_dataset

    with progress_bar() as progress:
        launch.first_source = shared_dataset(Source(data), progress).source
