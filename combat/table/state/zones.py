"""What a rule set puts on the mat beside tokens, such as a hazard or a dropped sword."""

from functools import cached_property
from typing import TYPE_CHECKING, ClassVar, Self

from combat.mat.geometry.grid import Cell
from combat.model import Json, Model, Name
from combat.table.engine.bar import Button
from combat.table.state.entities import Entity

if TYPE_CHECKING:
    from combat.table.engine.vantage import Vantage


class Fixture(Entity):
    collection = "fixtures"
    scene: str
    kind: str
    cells: tuple[Cell, ...]  # none, if it is everywhere on the scene
    hidden: bool = False
    details: Json

    @cached_property
    def covered(self) -> frozenset[Cell]:
        return frozenset(self.cells)

    @cached_property
    def corners(self) -> tuple[Cell, Cell]:
        """Of the box round its cells, if it has any."""
        columns, rows = zip(*self.cells, strict=True)
        return (min(columns), min(rows)), (max(columns), max(rows))


class Details(Model):
    """One kind of fixture. Pages build its form from the fields, which all need defaults."""

    title: ClassVar[str]
    colour: ClassVar[str]
    painted: ClassVar[bool] = True  # by the GM, over cells; if not, it is an object on one cell

    name: Name

    @property
    def note(self) -> str:
        """What all who see it are told."""
        return ""

    def check_typed(self, vantage: "Vantage", before: Self | None) -> None:
        """Refuse newly typed text that would be misread. What is stored must still open."""
        return

    def buttons(self, fixture: str) -> list[Button]:
        """What the GM can do with it."""
        return []
