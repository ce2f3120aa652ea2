"""The rolls that each seat keeps at hand."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import StringConstraints

from combat.dice.limits import MAX_LENGTH
from combat.model import Name
from combat.table.state.entities import Entity

MAX_SAVED_ROLLS = 50  # for each seat

SavedDice = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_LENGTH)
]


class SavedRoll(Entity):
    collection = "saved_rolls"
    seat: str
    name: Name
    dice: SavedDice  # one roll, or a line of chat with dice in it
    private: bool = False


def rolls_of(rolls: Iterable[SavedRoll], seat: str) -> list[SavedRoll]:
    return [each for each in rolls if each.seat == seat]
