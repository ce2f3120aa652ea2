"""Copies of a whole server. A backup is laid out as a data folder is."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError, call_command
from django.core.management.commands import migrate
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from vtt.archive.deleting import backup_lock, clear_uploads, erase_remains, purge_condemned, sweep
from vtt.storage.data_dir import lock_named
from vtt.storage.originals import original_in
from vtt.storage.picture_files import pictures_folder
from vtt.storage.syncing import sync_folder, sync_tree

_SQLITE, _DUMP, _KEY = "battlemat.sqlite3", "battlemat.pgdump", "secret_key"
_UNFINISHED = ".unfinished-backup-"


def back_up(destination: Path | None = None) -> Path:
    """To a new folder of that name, or to a dated one in a folder that exists."""
    if not _applied():
        raise CommandError(f"There are no tables in {settings.DATA_DIR}.")
    if destination is None or destination.is_dir():
        destination = _dated(destination or _backups(), "battlemat")
    try:
        return _copy_to(destination.resolve(), pictures=True)
    finally:
        _tidy()


def migrate_safely() -> Path | None:
    """Bring the database up to date. Returns the backup that was made first, if one was due."""
    with migrating() as backup:
        call_command(migrate.Command(), verbosity=0, interactive=False)
    with suppress(OSError):
        clear_uploads()
    with suppress(DatabaseError):  # it needs space for a copy, and the next start tries again
        erase_remains()
    connection.close()
    return backup


@contextmanager
def migrating(backwards: bool = False) -> Iterator[Path | None]:
    """One process at a time, and only once the database has a copy."""
    with _opening(), lock_named("migrate"):
        backup = None
        if _applied() and (backwards or _pending()):
            try:
                backup = _copy_to(_dated(_backups(), "before-migration"), pictures=False)
            except CommandError as error:
                raise CommandError(f"{error} So the database was not migrated.") from None
        yield backup
    _tidy()


def _tidy() -> None:
    """After a crash, or after tables were deleted during a backup. It can wait, if it fails."""
    with suppress(DatabaseError, OSError):
        if not _pending():
            sweep()


@contextmanager
def _opening() -> Iterator[None]:
    try:
        yield
    except (DatabaseError, OSError) as error:
        raise CommandError(f"Cannot open the tables in {settings.DATA_DIR}: {error}.") from None


def _applied() -> bool:
    with _opening():
        return bool(MigrationExecutor(connection).loader.applied_migrations)


def _pending() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def _backups() -> Path:
    return Path(settings.DATA_DIR, "backups")


def _dated(parent: Path, name: str) -> Path:
    return parent / f"{name}-{timezone.now():%Y-%m-%d-%H%M%S-%f}"


def _copy_to(destination: Path, pictures: bool) -> Path:
    if destination.exists():
        raise CommandError(f"{destination} already exists, and a backup overwrites nothing.")
    if destination.is_relative_to(pictures_folder().resolve()):
        raise CommandError("A backup cannot go among the pictures that it copies.")
    try:
        with backup_lock(), _drafted(destination) as draft:
            if not _pending():
                purge_condemned()
            # The database first: a picture is on disk before any entry names it.
            if connection.vendor == "sqlite":
                _copy_sqlite(draft / _SQLITE)
            else:
                _dump_postgres(draft / _DUMP)
            shutil.copy(Path(settings.DATA_DIR, _KEY), draft)
            if pictures:
                _copy_pictures(draft / pictures_folder().name)
    except (OSError, DatabaseError) as error:
        raise CommandError(f"Could not back up to {destination}: {error}.") from None
    return destination


@contextmanager
def _drafted(destination: Path) -> Iterator[Path]:
    """A private folder that takes its final name only once all of it is on disk."""
    destination.parent.mkdir(parents=True, exist_ok=True)
    # What a killed backup left. Only this server's, since others may share the folder.
    prefix = f"{_UNFINISHED}{settings.SESSION_COOKIE_NAME}-"
    for stale in destination.parent.glob(f"{prefix}*"):
        shutil.rmtree(stale, ignore_errors=True)
    draft = Path(tempfile.mkdtemp(prefix=prefix, dir=destination.parent))
    try:
        yield draft
        sync_tree(draft)
        draft.rename(destination)
        sync_folder(destination.parent)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _copy_sqlite(path: Path) -> None:
    # Not page by page, which would copy what deleted tables have left in the file.
    with connection.cursor() as cursor:
        cursor.execute("VACUUM INTO %s", [str(path)])


def _dump_postgres(path: Path) -> None:
    # Django's own way to call psql, which keeps the password in the environment.
    client: Any = connection.client
    (_, *arguments), secrets = client.settings_to_cmd_args_env(connection.settings_dict, [])
    options = ["--format=custom", "--no-password", f"--file={path}"]
    if shutil.which("pg_dump") is None:
        raise OSError("pg_dump, which comes with PostgreSQL’s client tools, is not installed")
    dump = subprocess.run(
        ["pg_dump", *options, *arguments],
        env=os.environ | (secrets or {}),
        capture_output=True,
        errors="replace",
    )
    if dump.returncode:
        raise OSError(dump.stderr.strip() or "pg_dump was stopped")


def _copy_pictures(copy: Path) -> None:
    for folder in pictures_folder().glob("*/*"):
        target = copy / folder.relative_to(pictures_folder())
        try:
            target.mkdir(parents=True)
            # An original goes once its tiles are cut, so it is copied before they are listed.
            if original := original_in(folder):
                with suppress(FileNotFoundError):
                    shutil.copyfile(original, target / original.name)
            for file in set(folder.iterdir()) - {original}:
                shutil.copyfile(file, target / file.name)
        except (FileNotFoundError, NotADirectoryError):  # reclaimed meanwhile, or a stray file
            shutil.rmtree(target, ignore_errors=True)
