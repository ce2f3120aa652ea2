"""What a rule set brings to a table. The defaults are a plain initiative order."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar, Literal

from combat.model import Json, Model
from combat.table.draft import Draft
from combat.table.entities import Fight, Slot, Token
from combat.table.prompts import Procedure
from combat.table.requests import Command, Query
from combat.table.vantage import Vantage


class Preset(Model):
    """A bundle of settings, each of which the GM can still change."""

    title: str
    settings: Json
    options: Json


class Button(Model):
    """Something that a token can do, as the action bar offers it."""

    label: str
    # What the browser asks for before it sends the command: a token, a place, words, or nothing.
    needs: Literal["target", "area", "text"] | None = None
    command: Json
    preview: str | None = None  # a query that takes the command's fields
    why_not: str | None = None
    minor: bool = False


class RuleSet(ABC):
    name: ClassVar[str]
    title: ClassVar[str]

    # Pages build their forms from these two. Every field needs a default.
    sheet: ClassVar[type[Model]]
    settings: ClassVar[type[Model]]

    commands: ClassVar[tuple[type[Command], ...]] = ()
    queries: ClassVar[tuple[type[Query], ...]] = ()
    procedures: ClassVar[Mapping[str, Procedure]] = {}  # by the kind of pending action
    presets: ClassVar[Mapping[str, Preset]] = {}
    free_area: ClassVar[Button | None] = None  # what the Area tool can do with an aim of its own

    @abstractmethod
    def slots(self, draft: Draft, tokens: Sequence[Token]) -> list[Slot]:
        """The places in the turn order of tokens that enter a fight."""

    @abstractmethod
    def set_demo(self, draft: Draft) -> None:
        """Fill a new table with a fight that is ready to play."""

    @abstractmethod
    def buttons(self, token: Token) -> list[Button]: ...

    def offers_ways_out(self, vantage: Vantage) -> bool:
        """Whether those caught in an area can dive out of it, so that an aim should show how."""
        return True

    def may_act(self, fight: Fight, token: Token) -> bool:
        return fight.token == token.id

    def turn_begins(self, draft: Draft, token: Token) -> None:
        draft.put(token.refilled())

    def turn_ends(self, draft: Draft, token: Token) -> None:
        draft.put(token.refilled())
