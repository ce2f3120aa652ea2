"""Trees, furniture and whatever else is placed freely on a map."""

from functools import cached_property

from combat.mat.board.furnishings import Furnishing
from combat.mat.board.prop_kinds import FIRELIGHT
from combat.table.state.entities import Entity, Light


class Prop(Entity, Furnishing):
    """Each cell that it lies on holds its `furnishing` too, for the rules and for charts."""

    collection = "props"
    scene: str
    light_ft: float = 0
    colour: str = FIRELIGHT  # of its light

    @cached_property
    def furnishing(self) -> Furnishing:
        return Furnishing.read({name: getattr(self, name) for name in Furnishing.model_fields})

    @property
    def light(self) -> Light | None:
        shared = self.model_dump(include={"id", "scene", "at", "colour"})
        return Light.read(shared | {"range_ft": self.light_ft}) if self.light_ft else None
