"""What a rule set brings to a table. The defaults are a plain initiative order."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar

from combat.mat.geometry.grid import Cell
from combat.model import Json, Model
from combat.table.engine.bar import Bar
from combat.table.engine.bar import Button as Button
from combat.table.engine.draft import Draft
from combat.table.engine.panel import Panel
from combat.table.engine.prompts import Procedure
from combat.table.engine.requests import Command, Query
from combat.table.engine.turns import TurnOrder
from combat.table.engine.vantage import Vantage
from combat.table.state.entities import NEUTRALS, Fight, Slot, Table, Token
from combat.table.state.zones import Details

CONDITIONS = ("Blinded", "Burning", "Frightened", "Helpless", "Poisoned", "Prone", "Unconscious")


class Preset(Model):
    """A bundle of settings, each of which the GM can still change."""

    title: str
    settings: Json
    options: Json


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
    fixtures: ClassVar[Mapping[str, type[Details]]] = {}  # by kind
    order: ClassVar[TurnOrder] = TurnOrder()
    options: ClassVar[Json] = {}  # of the mat, for a new table
    panel_title: ClassVar[str | None] = None  # of a side panel for the GM
    # While a slot is current no other token may act, so a view need not ask about each of them.
    one_at_a_time: ClassVar[bool] = False

    @abstractmethod
    def slots(self, draft: Draft, tokens: Sequence[Token]) -> list[Slot]:
        """The places in the turn order of tokens that enter a fight."""

    @abstractmethod
    def set_demo(self, draft: Draft) -> None:
        """Fill a new table with a fight that is ready to play."""

    def buttons(self, token: Token) -> list[Button]:
        """Those that depend on the token alone. They are in the view."""
        return []

    def bar(self, vantage: Vantage, token: Token) -> Bar:
        return Bar(buttons=tuple(self.buttons(token)))

    def panel(self, vantage: Vantage, entered: Mapping[str, str]) -> Panel:
        """The one under `panel_title`, given what the GM has typed in its blanks."""
        return Panel()

    def tags(self, token: Token) -> list[str]:
        """Words that all see under a token, such as what it is busy with."""
        return []

    def conditions(self, table: Table) -> Sequence[str]:
        """Names to suggest."""
        return CONDITIONS

    def check_sheet(self, vantage: Vantage, before: Token, after: Token) -> None:
        """Refuse an edit that these rules leave to someone else."""
        return

    def check_settings(self, vantage: Vantage, before: Json, after: Json) -> None:
        """Refuse newly typed text that these rules would misread."""
        return

    def check_condition(self, vantage: Vantage, name: str) -> None:
        """Refuse a name that is a slip for one of these rules' own."""
        return

    def carried(self, token: Token) -> Json:
        """Those of its details that a token takes to another scene."""
        return {}

    def move_points(self, table: Table, token: Token) -> float:
        """All that a token has this turn, spent or not. It may be infinite."""
        return token.move_points

    def check_move(self, vantage: Vantage, token: Token) -> None:
        """Refuse a move that only these rules forbid."""
        return

    def stop_at(self, draft: Draft, token: Token, cells: Sequence[Cell]) -> int | None:
        """The index of the cell at which something of these rules ends a walk."""
        return None

    def moved(self, draft: Draft, token: Token, cells: Sequence[Cell]) -> None:
        """After a token has walked these cells."""
        return

    def settle(self, draft: Draft) -> None:
        """After every command, whatever follows from it."""
        return

    def offers_ways_out(self, vantage: Vantage) -> bool:
        """Whether those caught in an area can dive out of it, so that an aim should show how."""
        return True

    def decided(self, fight: Fight, tokens: Iterable[Token]) -> bool:
        """Whether the GM is offered to end the fight, given the tokens that are in it."""
        return len({token.side for token in tokens if not token.down} - {NEUTRALS}) < 2

    def may_act(self, fight: Fight, token: Token) -> bool:
        return fight.token == token.id

    def turn_begins(self, draft: Draft, token: Token) -> None:
        draft.put(token.refilled())

    def turn_ends(self, draft: Draft, token: Token) -> None:
        draft.put(token.refilled())
