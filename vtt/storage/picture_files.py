"""A table's pictures on disk, and deleting those that only replays and rewinds still name."""

import shutil
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path

from django.conf import settings

from combat.model import Json, Model
from combat.table.state.entities import Entity
from combat.table.state.pictures import Picture
from combat.table.state.props import Prop
from combat.table.state.state import State, entities_of
from vtt.storage import quota
from vtt.storage.originals import original_in, size_on_disk
from vtt.storage.syncing import sync_folder


def pictures_folder() -> Path:
    return Path(settings.DATA_DIR, "pictures")


def folder_of(table: str, picture: str) -> Path:
    return pictures_folder() / table / picture


def pictured_in(model: Model) -> Iterator[tuple[str, tuple[int, int] | None]]:
    """Each picture that an entity names, with a map's pixels, or None for any other."""
    if isinstance(model, Picture):
        yield model.folder, None
    for name, value in vars(model).items():
        if name == "picture" and value:
            yield value, vars(model).get("pixels")
        elif isinstance(value, Model):
            yield from pictured_in(value)


def bytes_in(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


def keep_picture(finished: Path, folder: Path) -> None:
    """Once this returns, the picture survives a power cut."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    finished.rename(folder)
    for each in (folder, *folder.parents[:3]):
        sync_folder(each)


def unfinished(table: str = "*") -> list[Path]:
    return [folder for folder in pictures_folder().glob(f"{table}/*") if original_in(folder)]


def surely_fits(table: str, new: Path) -> bool:
    """With nothing reclaimed, however large the tiles that are still to be cut."""
    return sum(map(size_on_disk, [new, *_folders_of(table)])) <= quota.for_pictures()


def discard(folder: Path) -> None:
    """For a picture that no command came to use."""
    shutil.rmtree(folder, ignore_errors=True)
    with suppress(OSError):
        folder.parent.rmdir()


def check_share(table: str, state: State, new: Path, player: str) -> None:
    """For a player's new `Picture`. Nothing of the GM's is counted."""
    sizes: Counter[str] = Counter({player: size_on_disk(new)})
    for picture in state.pictures.values():
        folder = folder_of(table, picture.folder)
        if picture.sender and folder.is_dir():
            sizes[picture.sender] += size_on_disk(folder)
    quota.check_players_pictures(sizes[player], sizes.total())


def make_space(table: str, state: State, new: Path, by_gm: bool, in_share: bool = False) -> None:
    """For whoever holds the pictures' lock. The oldest go first, and no more than must.

    One that has passed `check_share` is never refused, which would tell how much the GM has.
    """
    folders = _folders_of(table)
    sizes = {each: size_on_disk(each) for each in folders}
    size = size_on_disk(new)
    excess = sum(sizes.values()) + size - quota.for_pictures()
    if excess <= 0:
        return
    in_use = _named_by(entities_of(state))
    changes = chain.from_iterable(item.changes for item in state.history)
    for_undo = _named_by(side for _, *sides in changes for side in sides if side) - in_use
    used, held = (sum(sizes[f] for f in folders if f.name in each) for each in (in_use, for_undo))
    if not in_share:
        quota.check_pictures(used + size, held, by_gm)
    spare = (each for each in folders if each.name not in in_use and each.name not in for_undo)
    for folder in sorted(spare, key=lambda each: each.stat().st_mtime_ns):
        if excess > 0:
            # Into the job's folder, which is then cleared, so that no crash leaves half a picture.
            folder.rename(new.with_name(folder.name))
            excess -= sizes[folder]


def _named_by(entities: Iterable[Entity]) -> set[str]:
    return {picture for entity in entities for picture, _ in pictured_in(entity)}


def _folders_of(table: str) -> list[Path]:
    return [each for each in (pictures_folder() / table).glob("*") if each.is_dir()]


class Remaining:
    """The pictures that a table still has, so that its past can be told without the rest."""

    def __init__(self, table: str) -> None:
        self._names: set[str] = set()
        with suppress(FileNotFoundError):
            self._names = {each.name for each in (pictures_folder() / table).iterdir()}

    def only(self, record: Json) -> Json:
        """Changes a stored entry in place."""
        for collection, _, *sides in record["changes"]:
            # A prop must stay equal to its copies in the ground, which are stored as edits.
            for side in sides if collection != Prop.collection else ():
                if isinstance(side, dict):  # an edit names no other picture
                    self._strip(side)
        return record

    def _strip(self, entity: Json) -> None:
        if (backdrop := entity.get("backdrop")) and backdrop["picture"] not in self._names:
            entity["backdrop"] = None
        if entity.get("picture") and entity["picture"] not in self._names:
            entity["picture"] = None
        if isinstance(entity.get("token"), dict):
            self._strip(entity["token"])
