"""What the table tells the rules has happened. A rule set and its zones answer with steps."""

from dataclasses import dataclass
from typing import Literal

from combat.mat.geometry.grid import Cell
from combat.table.state.entities import Condition, Fight, Token

# Why a token moves. It chooses to walk or dive, and the rest is done to it.
Cause = Literal["walk", "dive", "push", "fall", "place"]


class Event:
    """The base of them all."""


@dataclass(frozen=True)
class TokenEvent(Event):
    """It is also told to the zones that the token is in."""

    token: Token


@dataclass(frozen=True)
class Leaving(TokenEvent):
    """It is about to step from `token.at`. Answers are played before it does."""

    to: Cell
    cause: Cause
    will_be: Token | None = None  # after the step


@dataclass(frozen=True)
class Departing(TokenEvent):
    """It is about to walk off the scene by a passage. Answers are played before it does."""


@dataclass(frozen=True)
class Entered(TokenEvent):
    """It has stepped to `token.at`. Answers are played before it goes on."""

    came_from: Cell  # its own cell, if it has only risen or sunk
    cause: Cause
    was: Token | None = None  # a step before


@dataclass(frozen=True)
class Moved(TokenEvent):
    """It has come to rest."""

    cause: Cause
    paid: bool  # out of this turn's move points
    cost: float = 0
    way: tuple[Token, ...] = ()  # the token at each step since it set out, or last paused


@dataclass(frozen=True)
class Fell(TokenEvent):
    """It has landed at `token.at`. What that does to it is for the rule set to say."""

    feet: int
    blow: str | None  # the hit that it comes from, with which the GM can take it back


@dataclass(frozen=True)
class Damaged(TokenEvent):
    amount: int
    blow: str | None  # what the GM can overrule, unless it was done by hand


@dataclass(frozen=True)
class Downed(TokenEvent):
    """It has fallen to 0 HP."""

    blow: str | None


@dataclass(frozen=True)
class HurtByHand(TokenEvent):
    """Damage was typed in. `amount` is all of it, though 0 HP may have cut it short."""

    amount: int
    before: Token


@dataclass(frozen=True)
class Overruled(TokenEvent):
    blow: str
    void: bool  # it now counts as a miss
    more: int = 0  # damage, if it now deals more than it did


@dataclass(frozen=True)
class ConditionGained(TokenEvent):
    condition: Condition


@dataclass(frozen=True)
class ConditionEnded(TokenEvent):
    condition: Condition


@dataclass(frozen=True)
class Edited(TokenEvent):
    """Its sheet or conditions were changed by hand."""

    before: Token


@dataclass(frozen=True)
class TurnBegan(TokenEvent):
    pass


@dataclass(frozen=True)
class TurnEnded(TokenEvent):
    """Answers are played before the turn passes on."""


@dataclass(frozen=True)
class LeftFight(TokenEvent):
    """The fight goes on without it, on this scene or another."""

    fight: Fight


@dataclass(frozen=True)
class RoundBegan(Event):
    round: int


@dataclass(frozen=True)
class RoundEnded(Event):
    round: int


class SettingsChanged(Event):
    pass


class CommandDone(Event):
    """After every command, on the sender's scene and on each that has a fight."""
