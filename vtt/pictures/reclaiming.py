"""Making room for an upload, by deleting pictures that only replays and rewinds still name."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import chain
from pathlib import Path

from combat.model import Json
from combat.table.state.entities import Entity
from combat.table.state.scenes import entities_of
from combat.table.state.state import State
from vtt import allowance
from vtt.pictures.limits import FILE_BYTES
from vtt.pictures.shelf import pictured_in, pictures_folder


def make_room(table: str, state: State, new: Path, by_gm: bool) -> None:
    """For whoever holds the shelf's lock. The oldest go first, and no more than must."""
    folders = [each for each in (pictures_folder() / table).glob("*") if each.is_dir()]
    sizes = {each: _room_for(each) for each in folders}
    size = _room_for(new)
    excess = sum(sizes.values()) + size - allowance.for_pictures()
    if excess <= 0:
        return
    in_use = _named_by(entities_of(state))
    changes = chain.from_iterable(deed.changes for deed in state.history)
    for_undo = _named_by(side for _, *sides in changes for side in sides if side) - in_use
    used, held = (sum(sizes[f] for f in folders if f.name in each) for each in (in_use, for_undo))
    allowance.check_pictures(used + size, held, by_gm)
    spare = (each for each in folders if each.name not in in_use and each.name not in for_undo)
    for folder in sorted(spare, key=lambda each: each.stat().st_mtime_ns):
        if excess > 0:
            # On to the bench, which is then cleared, so that no crash leaves half a picture.
            folder.rename(new.with_name(folder.name))
            excess -= sizes[folder]


def _named_by(entities: Iterable[Entity]) -> set[str]:
    return {picture for entity in entities for picture, _ in pictured_in(entity)}


def _room_for(folder: Path) -> int:
    return sum(max(file.stat().st_size, FILE_BYTES) for file in folder.iterdir())


class Remaining:
    """The pictures that a table still has, so that its past can be told without the rest."""

    def __init__(self, table: str) -> None:
        self._names: set[str] = set()
        with suppress(FileNotFoundError):
            self._names = {each.name for each in (pictures_folder() / table).iterdir()}

    def only(self, record: Json) -> Json:
        """Changes a stored entry in place."""
        for _, _, *sides in record["changes"]:
            for entity in filter(None, sides):
                self._strip(entity)
        return record

    def _strip(self, entity: Json) -> None:
        if (backdrop := entity.get("backdrop")) and backdrop["picture"] not in self._names:
            entity["backdrop"] = None
        if entity.get("picture") and entity["picture"] not in self._names:
            entity["picture"] = None
        if isinstance(entity.get("token"), dict):
            self._strip(entity["token"])
