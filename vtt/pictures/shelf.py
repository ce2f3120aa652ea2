"""Where a table's pictures are kept. Undo can bring any of them back, so none is deleted."""

import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path

from django.conf import settings


def folder_of(table: str, picture: str) -> Path:
    return Path(settings.DATA_DIR, "pictures", table, picture)


def shelve(finished: Path, folder: Path) -> None:
    """Once this returns, the picture survives a power cut."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    finished.rename(folder)
    if sys.platform != "win32":  # which cannot open a folder
        for each in (folder, *folder.parents[:3]):
            descriptor = os.open(each, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)


def discard(folder: Path) -> None:
    """For a picture that no command came to use."""
    shutil.rmtree(folder, ignore_errors=True)
    with suppress(OSError):
        os.removedirs(folder.parent)
