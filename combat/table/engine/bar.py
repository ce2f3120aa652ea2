"""The action bar, as data that a rule set fills in and the browser draws."""

from functools import cached_property
from typing import Literal

from combat.mat.geometry.polygons import Rings
from combat.model import Json, Model


class Button(Model):
    """Something that a token can do, as the action bar offers it."""

    label: str
    # What the browser asks for before it sends the command: a token or fixture as `target`, that
    # or a cell as `to`, an area, words, only a look at the preview's card, or cards as `actions`.
    needs: Literal["target", "place", "area", "text", "card", "planner"] | None = None
    command: Json
    preview: str | None = None  # a query that takes the command's fields, in place of `preview`
    why_not: str | None = None
    minor: bool = False
    group: str | None = None  # the menu that it is in
    hint: str = ""  # what it does, in a line
    urgent: bool = False  # what the table is waiting for this token to do
    reach: str | None = None  # the label of the band that it reaches
    dice: bool = True  # whether its card takes real dice

    @cached_property
    def shown(self) -> Json:
        """For views, which may share it."""
        return self.as_json()


class Allowance(Model):
    """One part of a turn."""

    label: str
    spent: bool = False
    note: str = ""  # how much of it is left


class Band(Model):
    """A range, drawn round the token."""

    label: str
    rings: Rings


class Bar(Model):
    buttons: tuple[Button, ...]
    detail: str = ""  # beside its HP
    allowances: tuple[Allowance, ...] = ()
    bands: tuple[Band, ...] = ()
