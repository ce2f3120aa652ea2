"""How the game says no."""

from collections.abc import Callable
from typing import Literal, TypeVarTuple

Ts = TypeVarTuple("Ts")

Code = Literal[
    "invalid",
    "unauthorized",
    "forbidden",
    "not_found",
    "not_your_turn",
    "too_far",
    "no_route",
    "occupied",
    "in_cover",
    "spent",
    "waiting",
    "paused",
    "conflict",
    "too_large",
    "too_fast",
    "unavailable",
]


class Refusal(Exception):
    """A request that changes nothing, with a message fit to show a player."""

    def __init__(self, code: Code, message: str, anyway: bool = False) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.anyway = anyway  # it is by a rule that its sender may bend

    def as_json(self) -> dict[str, str | bool]:
        offer = {"anyway": True} if self.anyway else {}
        return {"code": self.code, "message": self.message, **offer}


def raised_by(check: Callable[[*Ts], object], *arguments: *Ts) -> Refusal | None:
    try:
        check(*arguments)
    except Refusal as refusal:
        return refusal
    return None


def refusal_of(check: Callable[[*Ts], object], *arguments: *Ts) -> dict[str, str | bool] | None:
    """For a preview: how a check would refuse, if it would."""
    refusal = raised_by(check, *arguments)
    return refusal.as_json() if refusal else None


def objection(check: Callable[[*Ts], object], *arguments: *Ts) -> str | None:
    """The message alone."""
    refusal = raised_by(check, *arguments)
    return refusal.message if refusal else None
