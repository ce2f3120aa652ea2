"""Stairs, ladders, trapdoors and portals, which join one cell to another on any scene."""

from typing import Literal

from combat.mat.geometry.grid import Cell
from combat.table.state.entities import Entity

PassageKind = Literal["stairs", "ladder", "trapdoor", "portal"]
Way = Literal["up", "down"]


class Passage(Entity):
    """One end of a passage. Each has an id of its own, so no view tells which two are joined."""

    collection = "passages"
    scene: str
    at: Cell
    other: str  # its far end
    kind: PassageKind = "stairs"
    way: Way | None = None  # as it looks from here
    locked: bool = False
    secret: bool = False
    exit_only: bool = False  # the far end of one that goes one way

    @property
    def in_the_open(self) -> bool:
        """Whether a player who has seen its cell knows of it."""
        return not (self.secret or self.exit_only)

    @property
    def called(self) -> str:
        ways = self.way and self.kind != "portal"
        return f"the {self.kind} {self.way}" if ways else f"the {self.kind}"
