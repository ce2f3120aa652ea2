"""Where a table's pictures are kept."""

import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from filelock import BaseFileLock, FileLock

from combat.model import Model
from vtt.syncing import sync_folder


def pictures_folder() -> Path:
    return Path(settings.DATA_DIR, "pictures")


def folder_of(table: str, picture: str) -> Path:
    return pictures_folder() / table / picture


def pictured_in(model: Model) -> Iterator[tuple[str, tuple[int, int] | None]]:
    """Each picture that an entity names, with a map's pixels, or None for a portrait."""
    for name, value in vars(model).items():
        if name == "picture" and value:
            yield value, vars(model).get("pixels")
        elif isinstance(value, Model):
            yield from pictured_in(value)


def bytes_in(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


def lock_named(name: str) -> BaseFileLock:
    """Among all the processes on the data folder. A killed one's is free at once."""
    return FileLock(Path(settings.DATA_DIR, f"{name}.lock"), thread_local=False)


def shelve(finished: Path, folder: Path) -> None:
    """Once this returns, the picture survives a power cut."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    finished.rename(folder)
    for each in (folder, *folder.parents[:3]):
        sync_folder(each)


def discard(folder: Path) -> None:
    """For a picture that no command came to use."""
    shutil.rmtree(folder, ignore_errors=True)
    with suppress(OSError):
        folder.parent.rmdir()
