"""Unpack zip and tar archives and compressed files into a folder that lasts as long as the reading."""

import shutil
import stat
import tarfile
import zipfile
from contextlib import ExitStack
from pathlib import Path, PureWindowsPath
from typing import IO

from roshi_core.read.limits import check_unpacked
from roshi_core.read.streams import open_bytes
from roshi_core.support.errors import InputError
from roshi_core.support.folders import scratch_folder
from roshi_core.support.progress import Progress

DISK_RESERVE_BYTES = 500_000_000
_BLOCK_BYTES = 1 << 22


class Unpacker:
    """The limits hold for all that one reading unpacks, archives within archives included."""

    def __init__(self, stack: ExitStack, progress: Progress) -> None:
        self._stack, self._progress = stack, progress
        self._bytes = self._files = 0

    def decompress(self, path: Path) -> Path:
        target = self._folder() / path.stem
        with open_bytes(path, self._progress) as stream:
            self._write(stream, target, declared=False)
        return target

    def unzip(self, path: Path) -> Path:
        folder = self._folder()
        with zipfile.ZipFile(path) as archive:
            members = archive.infolist()
            if any(member.flag_bits & 1 for member in members):
                raise InputError("The archive has a password. Unpack it yourself, and open what it holds.")
            targets = [_inside(folder, m.filename, stat.S_ISLNK(m.external_attr >> 16)) for m in members]
            self._count(folder, sum(member.file_size for member in members), len(members))
            for number, (member, target) in enumerate(zip(members, targets, strict=True)):
                self._progress(number / len(members), "Unpacking the archive")
                if not member.filename.endswith(("/", "\\")):
                    with archive.open(member) as stream:
                        self._write(stream, target)
        return folder

    def untar(self, path: Path) -> Path:
        folder = self._folder()
        with open_bytes(path, self._progress) as stream, tarfile.open(fileobj=stream, mode="r|") as archive:
            for member in archive:
                target = _inside(folder, member.name, not (member.isfile() or member.isdir()))
                self._count(folder, member.size, 1)
                if content := archive.extractfile(member):
                    self._write(content, target)
            # A tar cut between two members looks whole, but for its missing end mark.
            if archive.fileobj.tell() < archive.offset + tarfile.BLOCKSIZE:
                raise EOFError("the archive has no end")
        return folder

    def _folder(self) -> Path:
        return Path(self._stack.enter_context(scratch_folder("unpacked")))

    def _count(self, folder: Path, size: int, files: int) -> None:
        self._bytes, self._files = self._bytes + size, self._files + files
        check_unpacked(self._bytes, self._files)
        if size > _BLOCK_BYTES / 2 and size > shutil.disk_usage(folder).free - DISK_RESERVE_BYTES:
            raise InputError("There is not enough free disk space to unpack it. Free some, or unpack it elsewhere.")

    def _write(self, stream: IO[bytes], target: Path, declared: bool = True) -> None:
        target.parent.mkdir(parents=True, exist_ok=True)
        with target.open("wb") as file:
            while block := stream.read(_BLOCK_BYTES):
                if not declared:
                    self._count(target.parent, len(block), 0)
                file.write(block)


def _inside(folder: Path, name: str, is_link: bool) -> Path:
    member = PureWindowsPath(name)  # Knows both kinds of slash, and drive letters.
    if is_link or member.anchor or ".." in member.parts or any(PureWindowsPath(part).drive for part in member.parts):
        raise InputError(
            f"The archive's “{name}” is a link or points outside the archive, so it is not unpacked. "
            "Pack the files themselves into a new archive."
        )
    return folder.joinpath(*member.parts)
