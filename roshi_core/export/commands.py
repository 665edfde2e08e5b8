"""The command and the Python lines that give the screen's labels again."""

import re
import shlex
from pathlib import Path

from roshi_core.model.dataset import Source


def shell_command(source: Source, recipe_name: str, output_name: str, *, windows: bool = False) -> str:
    """For a POSIX shell or, on Windows, PowerShell."""
    metadata = [word for table in source.metadata for word in ("--metadata", _argument(table))]
    words = ["roshi", "annotate", *map(_argument, source.paths), *metadata, "--recipe", recipe_name, "-o", output_name]
    return " ".join(map(_quote_for_powershell if windows else shlex.quote, words))


def python_lines(source: Source, recipe_name: str) -> str:
    arguments = [repr(str(path)) for path in (recipe_name, *source.paths)]
    if source.metadata:
        arguments.append(f"metadata={list(map(str, source.metadata))!r}")
    return f"from roshi_core.rerun import rerun\n\nlabels = rerun({', '.join(arguments)})"


def _argument(path: Path) -> str:
    return f"./{path}" if str(path).startswith("-") else str(path)


def _quote_for_powershell(word: str) -> str:
    # PowerShell takes curly quotes for straight ones.
    return word if shlex.quote(word) == word and "," not in word else "'" + re.sub("(['‘’‚‛])", r"\1\1", word) + "'"
