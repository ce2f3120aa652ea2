"""A token's sheet as it is read in play, as data that a rule set fills in and the browser draws."""

from functools import lru_cache
from typing import Literal

from combat.dice.in_notes import pieces_of
from combat.model import Json, Model
from combat.table.engine.widgets import Button, Input


class Piece(Model):
    """A run of text. With a button, a press takes that up as the action bar would."""

    text: str
    boxed: bool = False  # as a button is, though it has none
    button: Button | None = None
    takes: tuple[str, ...] = ()  # those of the block's inputs that go with its command
    lean: Literal["up", "down"] | None = None  # the roll is helped or hindered, as the hint says


class Counter(Model):
    """So many left, as pips or as a number."""

    name: str
    left: int
    most: int
    note: str = ""
    command: Json | None = None  # which changes it, given `value`


class Setting(Model):
    """A choice that is sent as soon as it changes, as the field that its input names."""

    input: Input
    command: Json


class Entry(Model):
    """A paragraph. Its text unfolds from its name."""

    name: str
    pieces: tuple[Piece, ...] = ()
    text: tuple[Piece, ...] = ()
    by_hand: Literal["all", "part"] | None = None  # how much of it is left to the table
    counters: tuple[Counter, ...] = ()
    settings: tuple[Setting, ...] = ()


class Part(Model):
    title: str = ""
    counters: tuple[Counter, ...] = ()
    entries: tuple[Entry, ...] = ()
    folded: bool = False


class Change(Model):
    """A button beside a typed amount, which goes in the command's `field`."""

    label: str
    command: Json
    field: str  # with a dot, one within another: `sheet.mana`
    sign: Literal[1, -1] = 1
    start: int = 0  # what the amount is added to
    usual: int | None = None  # the amount, if none is typed
    inputs: tuple[Input, ...] = ()


class Tile(Model):
    """A figure in a box. One with `changes` unfolds them."""

    label: str
    figure: Piece
    under: Piece | None = None
    changes: tuple[Change, ...] = ()
    full: float | None = None  # from 0 to 1, drawn as a bar along its foot
    colour: str = ""  # of that bar


class StatBlock(Model):
    """The browser adds `token` to each command, and sends none for a token that is not its own."""

    title: str
    subtitle: str = ""
    tiles: tuple[tuple[Tile, ...], ...] = ()  # in rows
    parts: tuple[Part, ...] = ()
    inputs: tuple[Input, ...] = ()  # how the next roll is made
    note: str = ""

    def shown(self) -> Json:
        return self.model_dump(mode="json", exclude_defaults=True)


def rolling(text: str, dice: str, label: str = "") -> Piece:
    """A plain roll. All who see it read its label."""
    command = {"type": "roll", "dice": f"{dice} # {label}" if label and "#" not in dice else dice}
    button = Button(label=f"Roll {text}", command=command)
    return Piece(text=text, button=button, takes=("private", "rolled"))


@lru_cache(256)
def with_rolls(text: str, label: str = "") -> tuple[Piece, ...]:
    """Free text, with each roll in it as a button."""
    return tuple(
        rolling(each.text, each.dice, label) if each.dice else Piece(text=each.text)
        for each in pieces_of(text, labelled=False)
        if each.text
    )
