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

    def __init__(self, code: Code, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message

    def as_json(self) -> dict[str, str]:
        return {"code": self.code, "message": self.message}


def refusal_of(check: Callable[[*Ts], object], *arguments: *Ts) -> dict[str, str] | None:
    """For a preview: how a check would refuse, if it would."""
    try:
        check(*arguments)
    except Refusal as refusal:
        return refusal.as_json()
    return None


def objection(check: Callable[[*Ts], object], *arguments: *Ts) -> str | None:
    """The message alone, as a button shows it."""
    refusal = refusal_of(check, *arguments)
    return refusal["message"] if refusal else None
