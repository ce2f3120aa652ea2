"""The game's only source of randomness, handed in from outside."""

from random import Random

_ID_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"


class Chance:
    def __init__(self, source: Random) -> None:
        self._source = source

    def die(self, sides: int) -> int:
        return self._source.randint(1, sides)

    def new_id(self) -> str:
        """Random, since a counter would betray hidden things."""
        bits = self._source.getrandbits(60)
        return "".join(_ID_LETTERS[bits >> shift & 31] for shift in range(0, 60, 5))
