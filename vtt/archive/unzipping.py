"""A zip from anywhere. No name in it is ever used as a path on disk."""

import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedReader, FileIO
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from combat.refusal import Refusal
from vtt.archive.layout import (
    BUNDLE_SUFFIX,
    CONTENTS,
    CONTENTS_BYTES,
    LINE_BYTES,
    LISTING_BYTES,
    MANIFEST,
    MANIFEST_BYTES,
    SMALL_FILE_BYTES,
    damaged,
)
from vtt.storage.limits import FILE_BYTES, too_many_bytes

# All the ways in which `zipfile` says that it cannot read something.
_UNREADABLE = (BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError, OverflowError)
_LEAVES_ITS_FOLDER = re.compile(r"^/|^\w:|(^|/)\.\.(/|$)")
_ENCRYPTED = 1
_BACKUP = (
    "That is a backup of a whole server, not an export of a table. To restore it, unpack it and "
    "start Battlemat with VTT_DATA_DIR set to that folder."
)
_MAP = "To add a map, open a table and drop the file on the mat."


class Wanted(NamedTuple):
    """What a zip should be, for the refusal of one that is something else."""

    holding: str
    instead: str  # for a file that is no zip

    def missing(self) -> Refusal:
        return Refusal(
            "invalid", f"That zip has no {MANIFEST} of a Battlemat {self.holding}. {_MAP}"
        )


A_TABLE = Wanted("table", "That is not a zip. Choose the one that Export made.")
A_BUNDLE = Wanted(
    "hero, library or scene",
    f"That is not a {BUNDLE_SUFFIX} file, which “Save as a file” makes. A character from another "
    "program, such as a Foundry actor, cannot be added.",
)


class _Source(BufferedReader):
    def __init__(self, path: Path, most_files: int) -> None:
        super().__init__(FileIO(path))
        self._most_files = most_files

    def read(self, size: int | None = -1) -> bytes:
        # Only the list of files is read in one piece, and that before it can be counted.
        if size and size > max(MANIFEST_BYTES + 1, self._most_files * LISTING_BYTES):
            raise _too_many_files(self._most_files)
        return super().read(size)


class Export:
    """The files that lie beside the manifest, in whatever folder that is."""

    def __init__(self, archive: ZipFile, max_bytes: int, wanted: Wanted) -> None:
        self._archive = archive
        files = _listed(archive, max_bytes)
        root = _root_of(files, wanted)
        self._files = {
            name.removeprefix(root): file for name, file in files.items() if name.startswith(root)
        }

    def __contains__(self, name: str) -> bool:
        return name in self._files

    def read(self, name: str) -> bytes:
        most = {MANIFEST: MANIFEST_BYTES, CONTENTS: CONTENTS_BYTES}.get(name, SMALL_FILE_BYTES)
        with _reading(name), self._archive.open(self._file(name)) as file:
            # In pieces, since `_Source` takes one long read for that of the list of files.
            content = bytearray()
            while len(content) <= most and (piece := file.read(SMALL_FILE_BYTES)):
                content += piece
        if len(content) > most:
            raise too_many_bytes(f"An export’s {name}", most)
        return bytes(content)

    def lines(self, name: str) -> Iterator[bytes]:
        with _reading(name), BufferedReader(self._archive.open(self._file(name))) as file:  # type: ignore[type-var]
            while line := file.readline(LINE_BYTES + 1):
                if len(line) > LINE_BYTES:
                    raise too_many_bytes(f"A line of {name}", LINE_BYTES)
                yield line

    def _file(self, name: str) -> ZipInfo:
        if name not in self._files:
            raise damaged(f"It has no {name}.")
        file = self._files[name]
        if file.flag_bits & _ENCRYPTED:
            raise Refusal("invalid", "That zip has a password. Zip it again without one.")
        # Python unpacks the other kinds with no bound on memory.
        if file.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise Refusal("invalid", "That zip has unusual compression. Zip it again with Deflate.")
        return file


@contextmanager
def opened(path: Path, max_bytes: int, wanted: Wanted = A_TABLE) -> Iterator[Export]:
    with _Source(path, _most_files(max_bytes)) as source:
        start = source.read(16)
        try:
            archive = ZipFile(source)
        except _UNREADABLE:
            raise _not_a_zip(start, wanted) from None
        yield Export(archive, max_bytes, wanted)


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except _UNREADABLE:
        raise damaged(f"Its {name} cannot be unpacked.") from None


def _most_files(max_bytes: int) -> int:
    return max_bytes // FILE_BYTES


def _listed(archive: ZipFile, max_bytes: int) -> dict[str, ZipInfo]:
    files = archive.infolist()
    if len(files) > _most_files(max_bytes):
        raise _too_many_files(_most_files(max_bytes))
    # `zipfile` unpacks no more than a file declares, and one that holds more fails its checksum.
    if sum(file.file_size for file in files) > max_bytes:
        raise too_many_bytes("Unpacked, an export", max_bytes)
    listed: dict[str, ZipInfo] = {}
    for file in files:
        name = file.filename.replace("\\", "/")  # as some Windows tools write it
        if _LEAVES_ITS_FOLDER.search(name):
            raise Refusal("invalid", f"That zip has a path that leads out of it: “{name[:80]}”.")
        if listed.setdefault(name, file) is not file:
            raise damaged(f"It has “{name[:80]}” twice.")
    return listed


def _root_of(files: dict[str, ZipInfo], wanted: Wanted) -> str:
    roots = [name.removesuffix(MANIFEST) for name in files if f"/{name}".endswith(f"/{MANIFEST}")]
    if len(roots) == 1:
        return roots[0]
    if roots:
        raise Refusal("invalid", f"That zip has more than one {MANIFEST}. Import each alone.")
    kinds = {PurePosixPath(name).suffix for name in files}
    if kinds & {".sqlite3", ".pgdump"}:
        raise Refusal("invalid", _BACKUP)
    if kinds & {".zip", BUNDLE_SUFFIX}:
        raise Refusal("invalid", "That zip has another zip inside. Unpack it, and import that one.")
    raise wanted.missing()


def _not_a_zip(start: bytes, wanted: Wanted) -> Refusal:
    if start.startswith(b"PK"):
        return damaged("The file is cut short or garbled. Download or copy it again.")
    if start.startswith((b"SQLite format", b"PGDMP")):
        return Refusal("invalid", _BACKUP)
    return Refusal("invalid", f"{wanted.instead} {_MAP}")


def _too_many_files(most: int) -> Refusal:
    return Refusal("too_large", f"An export can hold at most {most:,} files.")
