"""Read a user's file as bytes, text or YAML. Its first bytes tell its compression, as extensions are often wrong."""

import bz2
import codecs
import gzip
import io
import logging
import lzma
import struct
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import yaml

from roshi_core.read import limits
from roshi_core.support.errors import InputError
from roshi_core.support.progress import Progress, silent

HEAD_BYTES = 65_536
TEXT_BLOCK_BYTES = 1 << 22
_UNPACKERS: dict[bytes, Callable[[Any], Any]] = {b"\x1f\x8b": gzip.open, b"BZh": bz2.open, b"\xfd7zXZ": lzma.open}
logging.getLogger("bs4").addHandler(logging.NullHandler())  # It would print a line before Roshi's own message.

# What the parsers of HDF5, R, archives and text raise when a file is not what it claims to be.
_DAMAGE = (
    *(OSError, EOFError, ValueError, LookupError, TypeError, AttributeError, AssertionError, RuntimeError),
    *(OverflowError, StopIteration, SyntaxError, struct.error, zlib.error, lzma.LZMAError),
    *(zipfile.BadZipFile, tarfile.TarError),
)
MAX_YAML_NESTING = 100


@contextmanager
def reading_errors(name: str) -> Iterator[None]:
    """Turn whatever goes wrong with a file into one message that names it."""
    try:
        yield
    except InputError as error:
        if f"“{name}”" not in str(error):
            error.args = (f"Cannot open “{name}”. {error}",)
        raise
    except PermissionError as error:
        raise InputError(f"Cannot open “{name}”. You lack the permission to read it, or it is in use.") from error
    except BlockingIOError as error:
        raise InputError(f"Cannot open “{name}”. Another program is writing to it. Close it there first.") from error
    except MemoryError as error:
        raise InputError(f"Cannot open “{name}”. It needs more memory than this computer has free.") from error
    except _DAMAGE as error:
        if isinstance(error, OSError) and error.filename:
            raise InputError(f"Cannot open “{name}”. {error.strerror}: “{error.filename}”.") from error
        detail = " ".join(str(error).split())[:160] or type(error).__name__
        raise InputError(
            f"Cannot open “{name}”. It is cut short, damaged or in an unusual layout. "
            f"Download, copy or save it again. (Technical detail: {detail})"
        ) from error


class _Watched(io.RawIOBase):
    """Reports progress by the position in the file, and stops at the limit on unpacked bytes."""

    def __init__(self, stream: Any, report: Callable[[], None]) -> None:
        self._stream, self._report, self._bytes = stream, report, 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        count = int(self._stream.readinto(memoryview(buffer).cast("B")[: 1 << 24]))
        self._bytes += count
        limits.check_unpacked(self._bytes)
        self._report()
        return count


@contextmanager
def open_bytes(path: Path, progress: Progress = silent) -> Iterator[io.BufferedReader]:
    with path.open("rb") as file:
        stream: Any = file
        for _ in range(2):  # GEO compresses .rds files, which R has compressed already.
            start = stream.peek(6)
            stream = next((unpack(stream) for magic, unpack in _UNPACKERS.items() if start.startswith(magic)), stream)
        size = max(path.stat().st_size, 1)
        yield io.BufferedReader(_Watched(stream, lambda: progress(file.tell() / size, "Reading the file")), HEAD_BYTES)


def head(path: Path) -> bytes:
    """The first bytes, unpacked."""
    with open_bytes(path) as stream:
        return stream.read(HEAD_BYTES)


def is_compressed(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(6).startswith(tuple(_UNPACKERS))


def decoded(content: bytes) -> str:
    """Text as Excel, R and Python save it: in UTF-16, UTF-8 or Windows-1252. Every line end becomes a line feed."""
    from bs4 import UnicodeDammit

    text = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup
    return str(text).replace("\r\n", "\n").replace("\r", "\n")


def lines_of(stream: io.BufferedReader) -> Iterator[str]:
    """The lines of a text of any size."""
    # UTF-16 cannot be cut after the byte of a line feed.
    size = -1 if stream.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else TEXT_BLOCK_BYTES
    while block := stream.read(size) + stream.readline(limits.MAX_LINE_CHARACTERS):
        if not block.endswith(b"\n") and stream.peek(1):
            raise InputError(
                f"A line has over {limits.MAX_LINE_CHARACTERS:,} characters. Save the data as .h5ad or .mtx."
            )
        yield from decoded(block).removesuffix("\n").split("\n")


def load_yaml(content: str | bytes, what: str, loader: Any = yaml.CSafeLoader) -> Any:
    """A user's YAML may be anything. `what` starts a message: “The panel”."""
    try:
        depth = 0
        # References can unfold a small file without limit, and deep nesting overflows the stack of the C parser.
        for event in yaml.parse(content, loader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if isinstance(event, yaml.AliasEvent):
                raise InputError(f"{what} uses YAML aliases, references such as *name. Write each list out in full.")
            if depth > MAX_YAML_NESTING:
                raise InputError(f"{what} is nested too deeply to be read. Check its nesting.")
        return yaml.load(content, loader)
    except InputError:
        raise
    except (yaml.YAMLError, ValueError) as error:  # A value such as 2024-13-45 gives the second.
        line = f" at line {mark.line + 1}" if (mark := getattr(error, "problem_mark", None)) else ""
        raise InputError(f"{what} is not valid YAML{line}. Check the indents, colons and brackets.") from error
