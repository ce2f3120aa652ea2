"""The folder that holds everything a server keeps."""

import os
import secrets
from contextlib import AbstractContextManager, suppress
from itertools import count
from pathlib import Path

import platformdirs
from django.conf import settings
from filelock import BaseFileLock, FileLock, Timeout

from vtt.storage.syncing import sync_file, sync_folder


def data_dir() -> Path:
    chosen = os.environ.get("VTT_DATA_DIR") or platformdirs.user_data_dir("battlemat", False)
    return Path(chosen).expanduser().resolve()


def secret_key(folder: Path) -> str:
    """Made on the first start and kept, since browsers' seats are signed with it."""
    path = folder / "secret_key"

    def kept() -> str:
        return path.read_text("latin-1").strip() if path.exists() else ""

    try:
        if not kept():
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with _starting(folder):
                if not kept():
                    # Renamed into place, so that a full disk cannot leave half a key.
                    draft = path.with_suffix(".new")
                    draft.touch(mode=0o600)
                    draft.write_text(secrets.token_urlsafe(50), "ascii")
                    sync_file(draft)
                    draft.replace(path)
                    sync_folder(folder)
        return kept()
    except OSError as error:
        raise unwritable(folder, error) from None


def uploads_folder(folder: Path) -> Path:
    """Not the system's own, where nothing would clear what a killed server had been sent."""
    try:
        (folder / "uploads").mkdir(exist_ok=True)
    except OSError as error:
        raise unwritable(folder, error) from None
    return folder / "uploads"


def claim(folder: Path, as_one_of_several: bool) -> AbstractContextManager[object]:
    """A lone server would miss another's moves, so it has the folder to itself.

    It holds `server.lock`. Each of several holds a numbered lock, as Windows has no shared kind.
    """
    try:
        with _starting(folder):
            if not as_one_of_several:
                for path in folder.glob("server-*.lock"):
                    with _take(path):
                        pass
                return _take(folder / "server.lock")
            with _take(folder / "server.lock"):
                numbers = count(1)
                while True:
                    with suppress(Timeout):
                        return _take(folder / f"server-{next(numbers)}.lock")
    except Timeout:
        raise SystemExit(
            f"Another Battlemat is already using {folder}. Stop it, or set VTT_DATA_DIR to "
            "another folder. Processes share one only if they all have REDIS_URL."
        ) from None
    except OSError as error:
        raise unwritable(folder, error) from None


def _starting(folder: Path) -> AbstractContextManager[object]:
    return FileLock(folder / "start.lock")


def _take(path: Path) -> AbstractContextManager[object]:
    return FileLock(path).acquire(timeout=0)


def unwritable(folder: Path, error: OSError) -> SystemExit:
    return SystemExit(
        f"Battlemat cannot keep its data in {folder}: {error.strerror}. "
        "Set VTT_DATA_DIR to a folder that it can write."
    )


def lock_named(name: str) -> BaseFileLock:
    """Among all the processes on the data folder. A killed one's is free at once."""
    return FileLock(Path(settings.DATA_DIR, f"{name}.lock"), thread_local=False)
