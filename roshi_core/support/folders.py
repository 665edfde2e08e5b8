"""Where the app and its demos lie, and where Roshi keeps the user's things. `ROSHI_HOME` puts those in one folder."""

import os
import shutil
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

import platformdirs

OWNER = "owner"
"""The person whose account runs Roshi. Any other is a visitor to a shared server."""
ABANDONED_SECONDS = 2 * 86_400
_ROOT = Path(__file__).resolve().parents[2]
APP_FOLDER = _ROOT if (_ROOT / "pyproject.toml").exists() and (_ROOT / "pages").is_dir() else _ROOT / "roshi_app"
"""The checkout itself, or the folder in which a wheel installs `app.py`, `pages` and `sample_data`."""
SAMPLE_DATA = APP_FOLDER / "sample_data"

DEMOS = {
    "pbmc3k": "2,700 blood cells (PBMCs) of a healthy donor",
    "kang_ifnb": "PBMCs, untreated and stimulated with interferon β",
    "oligodendroglioma": "Oligodendroglioma: malignant and normal brain cells",
    "pancreas": "Pancreas: islet, duct and stromal cells of six donors",
}


def user_folder(kind: Literal["work", "references", "cache"]) -> Path:
    """Made on first use, and readable by this user alone. If it cannot be made, it is writing there that fails."""
    usual = platformdirs.user_cache_path if kind == "cache" else platformdirs.user_data_path
    folder = Path(os.environ.get("ROSHI_HOME") or usual("roshi", appauthor=False)) / kind
    with suppress(OSError):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def scratch_folder(purpose: Literal["unpacked", "download"]) -> TemporaryDirectory[str]:
    """A private folder for a while. Those that a killed process left behind are removed first.

    It lies in the cache if that can be written, because the system's temporary folder is often small or held in memory.
    """
    remove_abandoned()
    cache = user_folder("cache")
    place = cache if os.access(cache, os.W_OK) else None
    return TemporaryDirectory(prefix=f"{purpose}-", dir=place, ignore_cleanup_errors=True)


def remove_abandoned() -> None:
    with suppress(OSError):
        for left in (*user_folder("cache").glob("unpacked-*"), *user_folder("cache").glob("download-*")):
            if time.time() - left.stat().st_mtime > ABANDONED_SECONDS:
                shutil.rmtree(left)


def folders_of(person: str, kind: Literal["work", "references"]) -> list[Path]:
    """Where a person's things lie. New ones go into the first.

    Release 0.1.0 named each folder after a browser's cookie, on a personal computer too. The owner gets all of those,
    and a visitor their own. They stay where they are, because saved work names its uploads by their paths.
    """
    root = user_folder(kind)
    if person == OWNER:
        return [root / OWNER, *sorted(root.glob("[0-9a-f]" * 24))]
    return [root / f"visitor-{person}", root / person]


def demo_path(name: str = "pbmc3k") -> Path:
    return SAMPLE_DATA / f"{name}.h5ad"
