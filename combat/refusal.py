"""How the game says no."""

from typing import Literal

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
