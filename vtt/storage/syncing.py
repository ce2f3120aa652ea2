"""Making files survive a power cut."""

import errno
import os
import sys
from pathlib import Path

# How a network share or a stick says that it has no such request.
_UNSUPPORTED = (errno.ENOTSUP, errno.EINVAL, errno.ENOTTY)


def sync_file(path: Path) -> None:
    """It is safe once its folder has been synced too."""
    with path.open("rb+") as file:
        os.fsync(file.fileno())


def sync_folder(folder: Path) -> None:
    if sys.platform != "win32":  # which cannot open a folder
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
            _flush_drive(descriptor)
        finally:
            os.close(descriptor)


def sync_tree(top: Path) -> None:
    for folder, _, names in os.walk(top):
        for name in names:
            sync_file(Path(folder, name))
        sync_folder(Path(folder))


def _flush_drive(descriptor: int) -> None:
    """On macOS, `fsync` stops at the drive's cache. This empties it, for every file synced."""
    if sys.platform == "darwin":
        import fcntl

        try:
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
        except OSError as error:
            if error.errno not in _UNSUPPORTED:
                raise
