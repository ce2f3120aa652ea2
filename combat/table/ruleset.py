"""What a rule set brings to a table. The defaults are a plain initiative order."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from combat.model import Model
from combat.table.draft import Draft
from combat.table.entities import Fight, Slot, Token
from combat.table.requests import Command, Query


class RuleSet(ABC):
    name: ClassVar[str]
    title: ClassVar[str]

    # Pages build their forms from these two. Every field needs a default.
    sheet: ClassVar[type[Model]]
    settings: ClassVar[type[Model]]

    commands: ClassVar[tuple[type[Command], ...]] = ()
    queries: ClassVar[tuple[type[Query], ...]] = ()

    @abstractmethod
    def slots(self, draft: Draft, tokens: Sequence[Token]) -> list[Slot]:
        """The places in the turn order of tokens that enter a fight."""

    @abstractmethod
    def set_demo(self, draft: Draft) -> None:
        """Fill a new table with a fight that is ready to play."""

    def may_act(self, fight: Fight, token: Token) -> bool:
        return fight.token == token.id

    def turn_begins(self, draft: Draft, token: Token) -> None:
        draft.put(token.refilled())

    def turn_ends(self, draft: Draft, token: Token) -> None:
        draft.put(token.refilled())
