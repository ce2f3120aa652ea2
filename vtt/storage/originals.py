"""A large picture's own file, which stays in its folder until every tile has been cut from it."""

import shutil
from contextlib import suppress
from pathlib import Path

from vtt.storage.limits import FILE_BYTES
from vtt.storage.syncing import sync_file, sync_folder

_ORIGINAL = "original-"


def keep_original(source: Path, folder: Path, still_to_come: int) -> None:
    """Its name has the most bytes that the folder can come to, which the quota counts meanwhile."""
    most = size_on_disk(folder) + source.stat().st_size + still_to_come
    sync_file(shutil.copyfile(source, folder / f"{_ORIGINAL}{most}"))


def original_in(folder: Path) -> Path | None:
    """None once every tile is cut, and from then on the folder never changes."""
    with suppress(FileNotFoundError):
        return next(folder.glob(f"{_ORIGINAL}*"), None)
    return None


def drop_original(original: Path) -> None:
    sync_folder(original.parent)  # the tiles first
    original.unlink()


def size_on_disk(folder: Path) -> int:
    if original := original_in(folder):
        return int(original.name.removeprefix(_ORIGINAL))
    return sum(max(it.stat().st_size, FILE_BYTES) for it in folder.rglob("*") if not it.is_dir())
