"""Something on these cells: a trap, a lasting area, or a rule set's hazard or object."""

from collections.abc import Iterable
from functools import cached_property
from typing import Self

from pydantic import Field, model_validator

from combat.mat.geometry.grid import Cell
from combat.mat.targeting.shapes import PLAIN, Form, Shape, Template
from combat.model import Json, Model
from combat.table.state.area_effects import Effect
from combat.table.state.collection import Collection
from combat.table.state.entities import Entity

TRAP, AREA = "trap", "area"


class Outline(Model):
    """The shape of a zone that is aimed, and not painted."""

    shape: Shape
    centre: Cell
    radius_ft: float
    toward: Cell | None = None
    height_ft: int | None = None  # these two as in `Template`
    toward_ft: int | None = None
    spared: tuple[Cell, ...] = ()  # where the caster of a cone, line or cube stood
    follows: bool = False  # its owner, as an aura does
    ignores_cover: bool = False
    form: Form = PLAIN

    @property
    def template(self) -> Template:
        heights = self.height_ft, self.toward_ft
        return Template(self.shape, self.centre, self.radius_ft, self.toward, *heights, self.form)


class Zone(Entity):
    collection = "zones"
    scene: str
    kind: str  # names the `ZoneKind` that reads its details and says what it does
    cells: tuple[Cell, ...] = ()  # with none and no outline, it is everywhere on the scene
    outline: Outline | None = None
    token: str | None = None  # its owner
    hidden: bool = False
    # Ends of a round still to come or, with an effect, of its owner's turn. None has no end.
    rounds: int | None = None
    counted_in: str | None = None  # names the last round in which its owner's turn counted
    effect: Effect | None = None  # of a lasting area. One with none is only a drawing
    side: str | None = None  # of its owner, once that is gone
    details: Json = Field(default_factory=dict)

    @model_validator(mode="after")
    def _only_an_area_has_an_effect(self) -> Self:
        if self.effect and not (self.outline and self.kind == AREA):
            raise ValueError("only an area can have an effect")
        return self

    @property
    def name(self) -> str:
        return str(self.details.get("name", "Trap"))

    @property
    def section(self) -> str:
        """Of a view."""
        return "traps" if self.kind == TRAP else "areas" if self.outline else "fixtures"

    @property
    def follows(self) -> bool:
        return bool(self.outline and self.outline.follows)

    @property
    def obscures(self) -> bool:
        return bool(self.effect and self.effect.obscures)

    @cached_property
    def covered(self) -> frozenset[Cell]:
        return frozenset(self.cells)

    @cached_property
    def corners(self) -> tuple[Cell, Cell]:
        """Of the box round its cells, if it has any."""
        columns, rows = zip(*self.cells, strict=True)
        return (min(columns), min(rows)), (max(columns), max(rows))


def in_section(zones: Collection[Zone], section: str) -> list[Zone]:
    return zones.derive(_in_section, section)


def _in_section(zones: Iterable[Zone], section: str) -> list[Zone]:
    return [zone for zone in zones if zone.section == section]


def with_effects(zones: Collection[Zone], scene: str | None = None) -> list[Zone]:
    """The lasting areas of a scene, or of all."""
    return zones.derive(_with_effects, scene)


def _with_effects(zones: Iterable[Zone], scene: str | None) -> list[Zone]:
    return [zone for zone in zones if zone.effect and scene in (None, zone.scene)]


def section_of(entity: Entity | None) -> str:
    """What the API calls things of its kind."""
    return entity.section if isinstance(entity, Zone) else entity.collection if entity else ""
