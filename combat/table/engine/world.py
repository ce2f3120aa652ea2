"""The table as rules read it: either the truth, or what one seat knows.

`Known` and `Truth` are both a `World`, and neither is the other. Whatever builds a preview, a
prompt, an action bar or a query's answer takes a `Known`, which has no way to the rest.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, Self, TypeAlias, TypeVar

from combat.mat.board.mat import Mat
from combat.mat.board.ruler import feet_apart
from combat.mat.geometry.grid import Cell, Grid
from combat.mat.vision.sight import Clarity
from combat.model import Json
from combat.refusal import Code, Refusal
from combat.table.indexes.districts import standing_near
from combat.table.indexes.mats import grid_of
from combat.table.state.entities import Declared, Fight, Seat, Table, Token
from combat.table.state.entry import Change
from combat.table.state.log import hears, readers
from combat.table.state.state import State
from combat.table.state.zones import Zone

if TYPE_CHECKING:
    from combat.table.engine.ruleset import RuleSet

Rules: TypeAlias = "RuleSet"
T = TypeVar("T")
BentBy = Literal["gm", "player"] | None


@dataclass
class Leave:
    """That of a command sent `anyway`. It is closed while steps play, which must keep the rules."""

    open: bool = True
    bent: list[Refusal] = field(default_factory=list)


class World(ABC):
    """One scene: the one that `seat` looks at."""

    def __init__(
        self, state: State, seat: Seat, rules: "RuleSet", leave: Leave | None = None
    ) -> None:
        self._state = state
        self.seat = seat
        self.rules = rules
        self.leave = leave

    @abstractmethod
    def known(self) -> "Known":
        """As much of this as the seat knows."""

    @abstractmethod
    def __getitem__(self, token: str | Token) -> Token:
        """A token as it is now."""

    @abstractmethod
    def find(self, token_id: str | None) -> Token | None:
        """None unless it is on the scene."""

    @abstractmethod
    def fighter(self, token_id: str | None) -> Token | None:
        """As `find`, but on any of `floors`."""

    @abstractmethod
    def tokens(self, which: Callable[[Token], bool] | None = None) -> list[Token]:
        """Those on the scene. `which` is a module's function, whose answers may be remembered."""

    def tokens_near(self, cell: Cell, cells: int) -> list[Token]:
        """Those whose `at` is within so many columns and rows. It does not go through the rest."""
        near = standing_near(self._state.tokens, self.seat.scene, cell, cells)
        return list(filter(None, (self.find(token.id) for token in near)))

    @abstractmethod
    def zones(self, touching: Iterable[Cell] | None = None) -> list[Zone]:
        """Those of the rule set's own kinds. With cells given, those that lie on any of them."""

    @property
    @abstractmethod
    def fight(self) -> Fight | None: ...

    @abstractmethod
    def bare_mat(self) -> Mat:
        """The walls and the ground."""

    @abstractmethod
    def mat(self) -> Mat:
        """With every token."""

    @abstractmethod
    def open_mat(self, *also: Token) -> Mat:
        """Without the hidden tokens, but for those named, so that all may be told the outcome."""

    @abstractmethod
    def sight_of(self, viewer: Token, target: Token) -> Clarity:
        """How well one sees the other, by walls, light and senses, with or without fog."""

    @property
    def table(self) -> Table:
        return self._state.table

    @property
    def gm(self) -> str:
        """The id of the GM's seat."""
        return next(seat.id for seat in self._state.seats.values() if seat.is_gm)

    @property
    def grid(self) -> Grid:
        return grid_of(self._state.scenes[self.seat.scene])

    @property
    def floors(self) -> tuple[str, ...]:
        """The scenes that its fight spans, or with no fight this one."""
        fight = self._state.fight_on(self.seat.scene)
        return fight.scenes if fight else (self.seat.scene,)

    @property
    def waiting(self) -> bool:
        """Whether an action waits for answers, on any of `floors`."""
        return any(each.scene in self.floors for each in self._state.pending.values())

    @property
    def may_bend(self) -> bool:
        return self.seat.is_gm or (self.seat.is_player and self.table.referee == "advise")

    @property
    def bending(self) -> bool:
        """Whether the command that is being checked goes ahead against the rules."""
        return self.leave is not None and self.leave.open and self.may_bend

    @property
    def bent_by(self) -> BentBy:
        """Who has bent a rule with this command so far, for a step that checks it again later."""
        if not (self.leave and self.leave.bent):
            return None
        return "gm" if self.seat.is_gm else "player"

    def breach(self, code: Code, message: str, gm_only: bool = False) -> None:
        """A rule of the game is in the way. It refuses, unless the command goes ahead anyway.

        What guards a secret or another's token is no such rule, and raises a `Refusal` itself.
        """
        refusal = Refusal(code, message, self.seat.is_gm if gm_only else self.may_bend)
        if not (refusal.anyway and self.leave and self.leave.open):
            raise refusal
        self.leave.bent.append(refusal)

    def commands(self, seat: str | None, token: Token) -> bool:
        """Whether a seat is still at the table, and may act for a token."""
        return seat in self._state.seats and token.obeys(self._state.seats[seat or ""])

    def reference(self, key: str) -> Json | None:
        """What the table has kept of its rule set's compendium, which is no secret."""
        kept = self._state.references.get(key)
        return kept.figures if kept else None

    def fights(self, token: Token) -> bool:
        """Whether it has a place in a fight. One that has none moves as if there were no fight."""
        fight = self._state.fight_on(token.scene)
        return fight is not None and token.id in fight.fighters

    def distance(self, feet: float) -> str:
        """In the scene's own units."""
        return self._state.scenes[self.seat.scene].scale.in_words(feet)

    def token(self, token_id: str) -> Token:
        """For an id that the seat sent. What it may not know is refused as if it were not there."""
        token = self._state.tokens.get(token_id)
        if token is None or not self.known().knows(token):
            raise Refusal("not_found", "There is no such token.")
        return self[token]

    def own_token(self, token_id: str) -> Token:
        token = self.token(token_id)
        if not token.obeys(self.seat):
            raise Refusal("forbidden", f"{token.name} is not your token.")
        return token

    def own_fighter(self, token_id: str) -> Token:
        """As `own_token`, but it may be on another floor of the fight."""
        token = self.fighter(token_id)
        return token if token and token.obeys(self.seat) else self.own_token(token_id)

    def feet_between(self, one: Token, other: Token) -> float:
        """From the nearest cell of one to that of the other, height and all."""
        return feet_apart(self.bare_mat(), one.creature, other.creature)

    def check_on_mat(self, *cells: Cell | None) -> None:
        grid = self.grid
        for cell in cells:
            if cell and not grid.holds(cell):
                size = f"{grid.width} by {grid.height}"
                raise Refusal("invalid", f"{list(cell)} is off the map, which is {size}.")

    def check_not_waiting(self) -> None:
        if self.waiting:
            raise still_waiting()

    def check_free(self, token: Token) -> None:
        if any(token.id in pending.tokens for pending in self._state.pending.values()):
            raise Refusal("waiting", f"{token.name} is in an action that is waiting for answers.")

    def claims(self) -> dict[Cell, Token]:
        """The cells that tokens have chosen to go to, in actions that wait."""
        return {
            cell: token
            for pending in self._state.pending.values()
            for token_id, reply in pending.replies
            if reply.claim and (token := self.find(token_id))
            for cell in self.grid.footprint(
                reply.claim, token.size if token.riding else token.fills
            )
        }

    def check_unclaimed(self, token: Token) -> None:
        claims = self.known().claims()
        for cell in self.grid.footprint(token.at, token.fills):
            if cell in claims:
                raise Refusal("occupied", f"{claims[cell].name} has already chosen that place.")


class Known(World):
    """What one seat knows.

    A token whose numbers it may not read has only its looks, over a default sheet. One that it
    does not know at all is not found, or by `known[id]` is a blank called “Something”.
    """

    def known(self) -> Self:
        return self

    @abstractmethod
    def knows(self, token: Token) -> bool: ...

    @abstractmethod
    def sees(self, cell: Cell) -> bool:
        """Whether a creature there would be in sight."""

    @abstractmethod
    def has_explored(self, cell: Cell) -> bool: ...

    @abstractmethod
    def hidden_tokens(self) -> list[Token]:
        """Those that the seat knows, and others do not."""

    @abstractmethod
    def shared(self, build: Callable[..., T], *arguments: Hashable) -> T:
        """`build(self, *arguments)`, worked out once for all the seats that know the same mat.

        It must go by nothing else, such as whose the tokens are.
        """

    def reads(self, token: Token) -> bool:
        """Whether the seat may know its numbers."""
        return hears(self.seat, readers(token))

    def library(self) -> Mapping[str, Token]:
        """The table's saved creatures, by id. They are the GM's alone."""
        saved = self._state.library.values() if self.seat.is_gm else ()
        return {each.id: each.token for each in saved}

    def sheets(self) -> list[Json]:
        """All at the table that the seat may read, on any scene or in the library."""
        saved = self.library().values()
        return [t.sheet for t in (*self._state.tokens.values(), *saved) if self.reads(t)]

    def is_asked(self, token: Token) -> bool:
        """Whether it has a prompt open."""
        return any(prompt.token == token.id for prompt in self._state.prompts.values())

    def with_leave(self) -> Self:
        """To try a check as if its command were sent `anyway`."""
        return type(self)(self._state, self.seat, self.rules, Leave())

    def as_declared(self, declared: Declared) -> Self:
        """For a card that must foretell the result of an action that waits."""
        edits = edited_since(self._state.tokens, declared)
        changes = [Change(("tokens", now.id), now, then) for now, then in edits]
        if not edits:
            return self
        return type(self)(self._state.apply(changes), self.seat, self.rules, self.leave)


def still_waiting() -> Refusal:
    return Refusal("waiting", "An action is waiting for answers. The GM can cancel it.")


def edited_since(
    tokens: Mapping[str, Token], declared: Declared, binding: Sequence[str] = ()
) -> list[tuple[Token, Token]]:
    """Each token that differs, as it is and as it was."""
    pairs = []
    for token, kept in declared.items():
        if now := tokens.get(token):
            conditions = now.conditions if kept.conditions is None else kept.conditions
            added = (each for each in now.conditions if each not in conditions)
            conditions += tuple(c for c in added if c.helpless or c.name.casefold() in binding)
            pairs.append((now, now.but(sheet=now.sheet | kept.sheet, conditions=conditions)))
    return [(now, then) for now, then in pairs if now != then]
