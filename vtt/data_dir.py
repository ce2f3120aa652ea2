"""The folder that holds everything a server keeps."""

import os
import secrets
from pathlib import Path

import platformdirs


def data_dir() -> Path:
    chosen = os.environ.get("VTT_DATA_DIR") or platformdirs.user_data_dir("battlemat", False)
    return Path(chosen).expanduser().resolve()


def secret_key(folder: Path) -> str:
    """Made on the first start and kept, since browsers' seats are signed with it."""
    path = folder / "secret_key"
    try:
        if not (path.exists() and path.read_bytes().strip()):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            # Renamed into place, so that a full disk cannot leave half a key.
            draft = path.with_suffix(".new")
            draft.touch(mode=0o600)
            draft.write_text(secrets.token_urlsafe(50), "ascii")
            draft.replace(path)
        return path.read_text("latin-1").strip()
    except OSError as error:
        raise unwritable(folder, error) from None


def unwritable(folder: Path, error: OSError) -> SystemExit:
    return SystemExit(
        f"Battlemat cannot keep its data in {folder}: {error.strerror}. "
        "Set VTT_DATA_DIR to a folder that it can write."
    )
